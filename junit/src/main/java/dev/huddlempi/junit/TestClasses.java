package dev.huddlempi.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeClassTemplateInvocationCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.TestInstancePreDestroyCallback;
import org.junit.jupiter.api.function.Executable;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/** Takes one rank through JUnit's life cycle of classes, instances, methods and extensions. */
final class TestClasses {
  private final Build build;
  private final Consumer<Throwable> failures;
  private final Map<String, Entered> entered = new LinkedHashMap<>();
  private @Nullable RankContext root;

  /** A class or a class invocation that has begun, and the steps that will end it. */
  private record Entered(RankContext context, Deque<Executable> endings) {}

  @FunctionalInterface
  private interface Callback<E> {
    void call(E extension, ExtensionContext context) throws Exception;
  }

  /** A failure is told at once, since the methods that follow it may wait for other ranks. */
  TestClasses(Build build, Consumer<Throwable> failures) {
    this.build = build;
    this.failures = failures;
  }

  void run(Order.Test test) {
    List<RankContext> owners = new ArrayList<>();
    try {
      for (Order.Level level : test.levels()) {
        owners.add(enter(test.levels(), owners, level));
      }
    } catch (Throwable thrown) {
      failures.accept(thrown);
      return;
    }
    int last = owners.size() - 1;
    RankContext context =
        new RankContext(
            owners.get(last), test.label(), test.levels().get(last), test.call().method());
    Deque<Executable> endings = new ArrayDeque<>();
    attempt(context, () -> run(test, owners, context, endings));
    end(new Entered(context, endings));
  }

  /** Each step first pushes what undoes it, which so runs only if the step was reached. */
  private static void run(
      Order.Test test, List<RankContext> owners, RankContext context, Deque<Executable> endings)
      throws Throwable {
    context.extensions().addOfTest(test.call().method());
    instantiate(test.levels(), owners, context, endings);
    push(endings, context, AfterEachCallback.class, AfterEachCallback::afterEach);
    call(context, BeforeEachCallback.class, BeforeEachCallback::beforeEach);
    push(endings, context, test.afterEach());
    call(context, test.beforeEach());
    push(
        endings,
        context,
        AfterTestExecutionCallback.class,
        AfterTestExecutionCallback::afterTestExecution);
    call(
        context,
        BeforeTestExecutionCallback.class,
        BeforeTestExecutionCallback::beforeTestExecution);
    call(context, List.of(test.call()));
  }

  /** Begins a class and its invocation unless they have begun, and returns the inner context. */
  private RankContext enter(List<Order.Level> levels, List<RankContext> outer, Order.Level level)
      throws Throwable {
    if (root == null) {
      root = new RankContext(build);
    }
    RankContext owner =
        enter(
            outer.isEmpty() ? root : outer.get(outer.size() - 1),
            level.scope(),
            level,
            (context, endings) -> beginClass(levels, outer, context, endings));
    Order.Scope invocation = level.invocation();
    return invocation == null
        ? owner
        : enter(
            owner,
            invocation,
            level,
            (context, endings) -> beginInvocation(level, invocation, owner, context, endings));
  }

  @FunctionalInterface
  private interface Beginning {
    void run(RankContext context, Deque<Executable> endings) throws Throwable;
  }

  /** If the beginning fails, so does every test in the scope. */
  private RankContext enter(
      RankContext parent, Order.Scope scope, Order.Level level, Beginning beginning)
      throws Throwable {
    Entered known = entered.get(scope.label().id());
    if (known == null) {
      known = new Entered(new RankContext(parent, scope.label(), level, null), new ArrayDeque<>());
      entered.put(scope.label().id(), known);
      try {
        beginning.run(known.context(), known.endings());
      } catch (Throwable thrown) {
        known.context().noteFailure(thrown);
      }
    }
    Optional<Throwable> failure = known.context().getExecutionException();
    if (failure.isPresent()) {
      throw failure.get();
    }
    return known.context();
  }

  private static void beginClass(
      List<Order.Level> levels,
      List<RankContext> outer,
      RankContext context,
      Deque<Executable> endings)
      throws Throwable {
    Order.Level level = levels.get(outer.size());
    Class<?> host = level.type().getNestHost();
    host.getClassLoader().setClassAssertionStatus(host.getName(), level.assertions());
    context.extensions().addOfClass(level.type());
    pushAutoClose(endings, level.type(), null);
    Invoker.fill(level, null);
    if (level.sharesInstance()) {
      List<RankContext> owners = new ArrayList<>(outer);
      owners.add(context);
      instantiate(levels, owners, context, endings);
    }
    push(endings, context, AfterAllCallback.class, AfterAllCallback::afterAll);
    call(context, BeforeAllCallback.class, BeforeAllCallback::beforeAll);
    push(endings, context, level.scope().after());
    call(context, level.scope().before());
  }

  private static void beginInvocation(
      Order.Level level,
      Order.Scope scope,
      RankContext template,
      RankContext context,
      Deque<Executable> endings)
      throws Throwable {
    context.setInstances(template.instances());
    context.extensions().addOfInvocation(template, context);
    Invoker.fill(level, context.getTestInstance().orElse(null));
    push(
        endings,
        context,
        AfterClassTemplateInvocationCallback.class,
        AfterClassTemplateInvocationCallback::afterClassTemplateInvocation);
    call(
        context,
        BeforeClassTemplateInvocationCallback.class,
        BeforeClassTemplateInvocationCallback::beforeClassTemplateInvocation);
    push(endings, context, scope.after());
    call(context, scope.before());
  }

  /** Gives a context an instance of each class: the shared ones, and new ones within those. */
  private static void instantiate(
      List<Order.Level> levels,
      List<RankContext> owners,
      RankContext user,
      Deque<Executable> endings)
      throws Throwable {
    List<Object> instances = new ArrayList<>();
    for (RankContext owner : owners) {
      if (!owner.instances().isEmpty()) {
        instances = new ArrayList<>(owner.instances());
      }
    }
    int shared = instances.size();
    for (int depth = 0; depth < owners.size(); depth++) {
      Order.Level level = levels.get(depth);
      if (depth < shared) {
        // JUnit gives a shared instance a new @TempDir for each test.
        Invoker.fill(level, instances.get(depth));
        continue;
      }
      Optional<Object> outer =
          depth == 0 ? Optional.empty() : Optional.of(instances.get(depth - 1));
      Object instance = Invoker.instantiate(level, outer, owners.get(depth), user);
      instances.add(instance);
      user.extensions().addOfInstance(instance);
      pushAutoClose(endings, level.type(), instance);
    }
    user.setInstances(instances);
    if (shared < instances.size()) {
      push(
          endings,
          user,
          TestInstancePreDestroyCallback.class,
          TestInstancePreDestroyCallback::preDestroyTestInstance);
    }
  }

  /** With no instance, for the static fields. */
  private static void pushAutoClose(
      Deque<Executable> endings, Class<?> type, @Nullable Object instance) {
    if (!Features.AUTO_CLOSE) {
      return;
    }
    List<Field> fields =
        new ArrayList<>(
            AnnotationSupport.findAnnotatedFields(
                type,
                AutoClose.class,
                field -> ModifierSupport.isStatic(field) == (instance == null),
                BOTTOM_UP));
    Collections.reverse(fields);
    fields.forEach(field -> endings.push(() -> autoClose(field, instance)));
  }

  private static void autoClose(Field field, @Nullable Object instance) throws Exception {
    Object value = ReflectionSupport.tryToReadFieldValue(field, instance).get();
    String name = AnnotationSupport.findAnnotation(field, AutoClose.class).orElseThrow().value();
    if (value != null) {
      // The value's own class may be private to the JDK, as that of an executor is.
      Method close =
          ReflectionSupport.findMethod(field.getType(), name.strip())
              .or(() -> ReflectionSupport.findMethod(value.getClass(), name.strip()))
              .orElseThrow(() -> new NoSuchMethodException(field + " has no method " + name));
      ReflectionSupport.invokeMethod(close, value);
    }
  }

  private static <E> void call(RankContext context, Class<E> kind, Callback<E> callback)
      throws Exception {
    for (E extension : context.extensions().ofType(kind)) {
      callback.call(extension, context);
    }
  }

  private static void call(RankContext context, List<Call> calls) throws Throwable {
    for (Call call : calls) {
      new Invoker(context).call(call);
    }
  }

  private static <E> void push(
      Deque<Executable> endings, RankContext context, Class<E> kind, Callback<E> callback) {
    for (E extension : context.extensions().ofType(kind)) {
      endings.push(() -> callback.call(extension, context));
    }
  }

  private static void push(Deque<Executable> endings, RankContext context, List<Call> calls) {
    for (int i = calls.size() - 1; i >= 0; i--) {
      Call call = calls.get(i);
      endings.push(() -> new Invoker(context).call(call));
    }
  }

  void leave(String scope) {
    Entered left = entered.remove(scope);
    if (left != null) {
      end(left);
    }
  }

  /** Whether some method or extension has yet to run at the end of a class or of the run. */
  boolean owesAny() {
    return (root != null && !root.closings().isEmpty())
        || entered.values().stream()
            .anyMatch(known -> !known.endings().isEmpty() || !known.context().closings().isEmpty());
  }

  void leaveAll() {
    List<String> scopes = new ArrayList<>(entered.keySet());
    Collections.reverse(scopes);
    scopes.forEach(this::leave);
    if (root != null) {
      end(new Entered(root, new ArrayDeque<>()));
    }
  }

  private void end(Entered scope) {
    scope.endings().forEach(ending -> attempt(scope.context(), ending));
    scope.context().closings().forEach(closing -> attempt(scope.context(), closing));
  }

  private void attempt(RankContext context, Executable step) {
    try {
      step.execute();
    } catch (Throwable thrown) {
      context.noteFailure(thrown);
      failures.accept(thrown);
    }
  }
}
