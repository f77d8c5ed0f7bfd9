package dev.huddlempi.junit.rank;

import static org.junit.platform.commons.support.HierarchyTraversalMode.BOTTOM_UP;

import dev.huddlempi.junit.protocol.JupiterFeatures;
import dev.huddlempi.junit.protocol.MethodCall;
import dev.huddlempi.junit.protocol.TestCommand.RunTest;
import dev.huddlempi.junit.protocol.TestCommand.Scope;
import dev.huddlempi.junit.protocol.TestCommand.TestClass;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.TestInstance;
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
import org.junit.jupiter.api.function.ThrowingConsumer;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Takes one rank through JUnit's life cycle of classes, instances, methods and extensions. Each
 * "before" step first defers its "after" step, which therefore runs only if that step was reached.
 */
final class TestLifecycle {
  private final TestRankMain build;
  private final Consumer<Throwable> failures;

  /** The classes and class invocations that have begun and not ended, by their unique ids. */
  private final Map<String, RankContext> scopes = new LinkedHashMap<>();

  private @Nullable RankContext root;

  @FunctionalInterface
  private interface Callback<E> {
    void call(E extension, ExtensionContext context) throws Exception;
  }

  /** Each failure is reported at once, since the methods that follow may wait for other ranks. */
  TestLifecycle(TestRankMain build, Consumer<Throwable> failures) {
    this.build = build;
    this.failures = failures;
  }

  /** Returns the contexts of the classes, or fewer if one has failed to begin. */
  List<RankContext> begin(List<TestClass> classes) {
    List<RankContext> contexts = new ArrayList<>();
    try {
      for (TestClass testClass : classes) {
        contexts.add(enterClass(classes, contexts, testClass));
      }
    } catch (Throwable thrown) {
      failures.accept(thrown);
    }
    return contexts;
  }

  void run(RunTest test) {
    List<RankContext> parents = begin(test.classes());
    if (parents.size() < test.classes().size()) {
      return;
    }
    int last = parents.size() - 1;
    RankContext context =
        new RankContext(
            parents.get(last), test.identity(), test.classes().get(last), test.call().method());
    attempt(context, () -> run(test, parents, context));
    end(context);
  }

  private static void run(RunTest test, List<RankContext> parents, RankContext context)
      throws Throwable {
    context.extensions.addOfTest(test.call().method());
    instantiate(test.classes(), parents, context);
    defer(context, AfterEachCallback.class, AfterEachCallback::afterEach);
    call(context, BeforeEachCallback.class, BeforeEachCallback::beforeEach);
    defer(context, test.afterEach());
    call(context, test.beforeEach());
    defer(
        context, AfterTestExecutionCallback.class, AfterTestExecutionCallback::afterTestExecution);
    call(
        context,
        BeforeTestExecutionCallback.class,
        BeforeTestExecutionCallback::beforeTestExecution);
    call(context, List.of(test.call()));
  }

  /** Begins a class and its invocation unless they have begun, and returns the inner context. */
  private RankContext enterClass(
      List<TestClass> classes, List<RankContext> outer, TestClass testClass) throws Throwable {
    if (root == null) {
      root = new RankContext(build);
    }
    RankContext parent = outer.isEmpty() ? root : outer.get(outer.size() - 1);
    RankContext own =
        enter(parent, testClass.scope(), testClass, context -> beginClass(classes, outer, context));
    Scope scope = testClass.invocation();
    return scope == null
        ? own
        : enter(own, scope, testClass, context -> beginInvocation(testClass, scope, own, context));
  }

  /** Begins a scope at its first test. If that fails, every test in the scope fails with it. */
  private RankContext enter(
      RankContext parent, Scope scope, TestClass testClass, ThrowingConsumer<RankContext> begin)
      throws Throwable {
    RankContext context = scopes.get(scope.identity().id());
    if (context == null) {
      context = new RankContext(parent, scope.identity(), testClass, null);
      scopes.put(scope.identity().id(), context);
      try {
        begin.accept(context);
      } catch (Throwable thrown) {
        context.recordFailure(thrown);
      }
    }
    if (context.getExecutionException().isPresent()) {
      throw context.getExecutionException().get();
    }
    return context;
  }

  private static void beginClass(
      List<TestClass> classes, List<RankContext> outer, RankContext context) throws Throwable {
    TestClass testClass = classes.get(outer.size());
    Class<?> host = testClass.type().getNestHost();
    host.getClassLoader().setClassAssertionStatus(host.getName(), testClass.assertions());
    context.extensions.addOfClass(testClass.type());
    deferAutoClose(context, testClass.type(), null);
    RankInvoker.injectFields(testClass, null);
    if (testClass.lifecycle() == TestInstance.Lifecycle.PER_CLASS) {
      List<RankContext> parents = new ArrayList<>(outer);
      parents.add(context);
      instantiate(classes, parents, context);
    }
    defer(context, AfterAllCallback.class, AfterAllCallback::afterAll);
    call(context, BeforeAllCallback.class, BeforeAllCallback::beforeAll);
    defer(context, testClass.scope().after());
    call(context, testClass.scope().before());
  }

  private static void beginInvocation(
      TestClass testClass, Scope scope, RankContext template, RankContext context)
      throws Throwable {
    context.setInstances(template.instances());
    context.extensions.addOfInvocation(template, context);
    RankInvoker.injectFields(testClass, context.getTestInstance().orElse(null));
    defer(
        context,
        AfterClassTemplateInvocationCallback.class,
        AfterClassTemplateInvocationCallback::afterClassTemplateInvocation);
    call(
        context,
        BeforeClassTemplateInvocationCallback.class,
        BeforeClassTemplateInvocationCallback::beforeClassTemplateInvocation);
    defer(context, scope.after());
    call(context, scope.before());
  }

  /** Gives a context an instance of each class: the shared ones, and new ones nested in those. */
  private static void instantiate(
      List<TestClass> classes, List<RankContext> parents, RankContext context) throws Throwable {
    List<Object> instances = new ArrayList<>();
    for (RankContext parent : parents) {
      if (!parent.instances().isEmpty()) {
        instances = new ArrayList<>(parent.instances());
      }
    }
    int shared = instances.size();
    for (int depth = 0; depth < parents.size(); depth++) {
      TestClass testClass = classes.get(depth);
      if (depth < shared) {
        // JUnit gives a shared instance a new @TempDir for each test.
        RankInvoker.injectFields(testClass, instances.get(depth));
        continue;
      }
      Optional<Object> outer =
          depth == 0 ? Optional.empty() : Optional.of(instances.get(depth - 1));
      Object instance = RankInvoker.instantiate(testClass, outer, parents.get(depth), context);
      instances.add(instance);
      context.extensions.addOfInstance(instance);
      deferAutoClose(context, testClass.type(), instance);
    }
    context.setInstances(instances);
    if (shared < instances.size()) {
      defer(
          context,
          TestInstancePreDestroyCallback.class,
          TestInstancePreDestroyCallback::preDestroyTestInstance);
    }
  }

  /** Defers closing the {@code @AutoClose} fields; without an instance, the static ones. */
  private static void deferAutoClose(
      RankContext context, Class<?> type, @Nullable Object instance) {
    if (JupiterFeatures.AUTO_CLOSE) {
      List<Field> fields =
          AnnotationSupport.findAnnotatedFields(
              type,
              AutoClose.class,
              field -> ModifierSupport.isStatic(field) == (instance == null),
              BOTTOM_UP);
      for (int i = fields.size() - 1; i >= 0; i--) {
        Field field = fields.get(i);
        context.cleanups.push(() -> autoClose(field, instance));
      }
    }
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
    for (E extension : context.extensions.ofType(kind)) {
      callback.call(extension, context);
    }
  }

  private static void call(RankContext context, List<MethodCall> calls) throws Throwable {
    for (MethodCall call : calls) {
      new RankInvoker(context).call(call);
    }
  }

  private static <E> void defer(RankContext context, Class<E> kind, Callback<E> callback) {
    for (E extension : context.extensions.ofType(kind)) {
      context.cleanups.push(() -> callback.call(extension, context));
    }
  }

  private static void defer(RankContext context, List<MethodCall> calls) {
    for (int i = calls.size() - 1; i >= 0; i--) {
      MethodCall call = calls.get(i);
      context.cleanups.push(() -> new RankInvoker(context).call(call));
    }
  }

  void endScope(String id) {
    RankContext context = scopes.remove(id);
    if (context != null) {
      end(context);
    }
  }

  /** Whether some method or extension has yet to run at the end of a class or of the run. */
  boolean hasPendingCleanups() {
    return (root != null && !root.storeClosers().isEmpty())
        || scopes.values().stream()
            .anyMatch(scope -> !scope.cleanups.isEmpty() || !scope.storeClosers().isEmpty());
  }

  void endAll() {
    List<String> ids = new ArrayList<>(scopes.keySet());
    Collections.reverse(ids);
    ids.forEach(this::endScope);
    if (root != null) {
      end(root);
    }
  }

  private void end(RankContext context) {
    context.cleanups.forEach(step -> attempt(context, step));
    context.storeClosers().forEach(step -> attempt(context, step));
  }

  private void attempt(RankContext context, Executable step) {
    try {
      step.execute();
    } catch (Throwable thrown) {
      context.recordFailure(thrown);
      failures.accept(thrown);
    }
  }
}
