package dev.huddlempi.junit;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;
import static org.junit.platform.commons.support.HierarchyTraversalMode.TOP_DOWN;

import java.io.File;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.io.TempDir;
import org.junit.platform.commons.support.AnnotationSupport;

/** Writes down what JUnit knows of a test, for the ranks. */
final class Orders {
  /** JUnit searches all of a class's methods each time, which takes longer than a small test. */
  private static final ClassValue<Hooks> HOOKS =
      new ClassValue<>() {
        @Override
        protected Hooks computeValue(Class<?> type) {
          return new Hooks(
              AnnotationSupport.findAnnotatedMethods(type, BeforeAll.class, TOP_DOWN),
              AnnotationSupport.findAnnotatedMethods(type, AfterAll.class, BOTTOM_UP),
              AnnotationSupport.findAnnotatedMethods(type, AfterEach.class, BOTTOM_UP));
        }
      };

  private record Hooks(List<Method> beforeAll, List<Method> afterAll, List<Method> afterEach) {}

  private Orders() {}

  static Order.Test test(ExtensionContext context, List<Call> beforeEach, Call call, JobPool pool)
      throws IllegalAccessException {
    List<Object> instances = context.getRequiredTestInstances().getAllInstances();
    List<Order.Scope> scopes = new ArrayList<>();
    List<Call> afterEach = new ArrayList<>();
    for (int depth = instances.size() - 1; depth >= 0; depth--) {
      Object instance = instances.get(depth);
      Class<?> type = instance.getClass();
      Hooks hooks = HOOKS.get(type);
      ExtensionContext owner = contextOf(type, context);
      Order.Scope scope =
          new Order.Scope(
              owner.getUniqueId(),
              type,
              owner
                  .getTestInstanceLifecycle()
                  .equals(Optional.of(TestInstance.Lifecycle.PER_CLASS)),
              calls(hooks.beforeAll(), depth),
              calls(hooks.afterAll(), depth),
              tempFields(instance));
      if (!scope.afterAll().isEmpty()) {
        pool.leaveWith(owner);
      }
      scopes.add(scope);
      afterEach.addAll(calls(hooks.afterEach(), depth));
    }
    Collections.reverse(scopes);
    return new Order.Test(
        context.getDisplayName(),
        new HashSet<>(context.getTags()),
        scopes,
        beforeEach,
        call,
        afterEach);
  }

  private static ExtensionContext contextOf(Class<?> type, ExtensionContext test) {
    ExtensionContext context = test;
    while (context.getTestMethod().isPresent() || context.getRequiredTestClass() != type) {
      context = context.getParent().orElseThrow();
    }
    return context;
  }

  private static List<Call> calls(List<Method> methods, int depth) {
    return methods.stream().map(method -> Call.of(method, depth, List.of())).toList();
  }

  private static List<Order.TempField> tempFields(Object instance) throws IllegalAccessException {
    List<Order.TempField> fields = new ArrayList<>();
    for (Field field : AnnotationSupport.findAnnotatedFields(instance.getClass(), TempDir.class)) {
      field.setAccessible(true);
      if (Call.pack(field.get(instance)) instanceof File directory) {
        fields.add(new Order.TempField(field.getDeclaringClass(), field.getName(), directory));
      }
    }
    return fields;
  }
}
