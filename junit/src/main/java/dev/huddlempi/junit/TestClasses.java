package dev.huddlempi.junit;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.function.Executable;

/** Takes one rank through JUnit's life cycle of classes, instances and methods. */
final class TestClasses {
  private final Consumer<Throwable> failures;
  private final Map<String, Entered> entered = new LinkedHashMap<>();

  /**
   * A class whose {@code @BeforeAll} methods have run; {@code shared} is its one instance, if any.
   */
  private record Entered(Order.Scope scope, @Nullable Object shared, TestInfo info) {}

  /** A failure is told at once, since the methods that follow it may wait for other ranks. */
  TestClasses(Consumer<Throwable> failures) {
    this.failures = failures;
  }

  void run(Order.Test test) {
    List<Object> instances = new ArrayList<>();
    for (Order.Scope scope : test.scopes()) {
      if (!passes(() -> instances.add(instanceFor(scope, instances, test)))) {
        return;
      }
    }
    passes(
        () -> {
          for (Call call : test.beforeEach()) {
            Deadline.invoke(call, instances.get(call.depth()), test);
          }
          test.call().invoke(instances.get(test.call().depth()), test);
        });
    for (Call call : test.afterEach()) {
      passes(() -> Deadline.invoke(call, instances.get(call.depth()), test));
    }
  }

  private Object instanceFor(Order.Scope scope, List<Object> outer, TestInfo info)
      throws Throwable {
    Entered known = entered.get(scope.id());
    if (known == null) {
      known = new Entered(scope, scope.sharesInstance() ? create(scope, outer, info) : null, info);
      fillTempFields(scope, known.shared());
      for (Call call : scope.beforeAll()) {
        Deadline.invoke(call, known.shared(), info);
      }
      entered.put(scope.id(), known);
    }
    Object instance = known.shared() != null ? known.shared() : create(scope, outer, info);
    fillTempFields(scope, instance);
    return instance;
  }

  private static Object create(Order.Scope scope, List<Object> outer, TestInfo info)
      throws Throwable {
    Constructor<?> constructor = scope.type().getDeclaredConstructors()[0];
    Class<?>[] types = constructor.getParameterTypes();
    Object[] arguments = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      if (i == 0 && !outer.isEmpty()) {
        arguments[i] = outer.get(outer.size() - 1);
      } else if (types[i] == TestInfo.class) {
        arguments[i] = info;
      } else {
        throw Call.unsupported(constructor, types[i]);
      }
    }
    constructor.setAccessible(true);
    try {
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  private static void fillTempFields(Order.Scope scope, @Nullable Object instance)
      throws ReflectiveOperationException {
    for (Order.TempField temp : scope.tempFields()) {
      Field field = temp.owner().getDeclaredField(temp.name());
      if (instance != null || Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        field.set(instance, Call.unpack(temp.directory(), field.getType()));
      }
    }
  }

  void leave(String scope) {
    Entered left = entered.remove(scope);
    if (left != null) {
      for (Call call : left.scope().afterAll()) {
        passes(() -> Deadline.invoke(call, left.shared(), left.info()));
      }
    }
  }

  /** Whether some {@code @AfterAll} method has yet to run. */
  boolean owesAny() {
    return entered.values().stream().anyMatch(known -> !known.scope().afterAll().isEmpty());
  }

  void leaveAll() {
    List<String> scopes = new ArrayList<>(entered.keySet());
    Collections.reverse(scopes);
    scopes.forEach(this::leave);
  }

  private boolean passes(Executable step) {
    try {
      step.execute();
      return true;
    } catch (Throwable thrown) {
      failures.accept(thrown);
      return false;
    }
  }
}
