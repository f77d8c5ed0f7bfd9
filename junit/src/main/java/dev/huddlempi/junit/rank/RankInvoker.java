package dev.huddlempi.junit.rank;

import dev.huddlempi.Mpi;
import dev.huddlempi.junit.protocol.JupiterFeatures;
import dev.huddlempi.junit.protocol.MethodCall;
import dev.huddlempi.junit.protocol.MethodTimeout;
import dev.huddlempi.junit.protocol.SerializedArgument;
import dev.huddlempi.junit.protocol.TestCommand;
import dev.huddlempi.junit.protocol.TestCommand.TestClass;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestReporter;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
import org.junit.jupiter.api.extension.ExecutableInvoker;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestInstanceFactory;
import org.junit.jupiter.api.extension.TestInstanceFactoryContext;
import org.junit.jupiter.api.extension.TestInstancePostProcessor;
import org.junit.jupiter.api.extension.TestInstancePreConstructCallback;
import org.junit.jupiter.api.extension.TestInstantiationAwareExtension;
import org.junit.jupiter.api.extension.TestInstantiationException;
import org.junit.platform.commons.function.Try;
import org.junit.platform.commons.support.ModifierSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * Calls a test's constructors and methods on a rank, with their arguments and interceptors.
 *
 * @param contextFor gives each extension its context: for a constructor, it may ask for the test's
 */
record RankInvoker(
    RankContext context,
    RankExtensions extensions,
    Function<Extension, ExtensionContext> contextFor)
    implements ExecutableInvoker {
  /** A resolver that is also one of these may check its argument later, as Mockito's does. */
  private static final List<Class<?>> CALLBACK_TYPES =
      List.of(
          BeforeAllCallback.class,
          BeforeEachCallback.class,
          BeforeTestExecutionCallback.class,
          InvocationInterceptor.class,
          AfterTestExecutionCallback.class,
          AfterEachCallback.class,
          AfterAllCallback.class);

  private record ReflectiveCall<T extends Executable>(
      Class<?> getTargetClass,
      T getExecutable,
      List<Object> getArguments,
      Optional<Object> getTarget)
      implements ReflectiveInvocationContext<T> {}

  private record ParameterSlot(Parameter getParameter, int getIndex, Optional<Object> getTarget)
      implements ParameterContext {}

  private record FactoryContext(Class<?> getTestClass, Optional<Object> getOuterInstance)
      implements TestInstanceFactoryContext {}

  RankInvoker(RankContext context) {
    this(context, context.extensions, extension -> context);
  }

  static Constructor<?> constructorOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> !constructor.isSynthetic())
        .findFirst()
        .orElseThrow();
  }

  /** Makes an instance of a class for a test, or for the class itself if its tests share one. */
  static Object instantiate(
      TestClass testClass, Optional<Object> outer, RankContext classContext, RankContext target)
      throws Throwable {
    // The extensions of a nested class or its test do not apply to an outer instance.
    RankContext registry =
        target.getTestClass().equals(classContext.getTestClass()) ? target : classContext;
    return new RankInvoker(
            classContext,
            registry.extensions,
            extension -> wantsTestContext(extension, classContext) ? target : classContext)
        .instantiate(testClass, outer);
  }

  private static boolean wantsTestContext(Extension extension, ExtensionContext context) {
    return JupiterFeatures.INSTANTIATION_SCOPES
        && extension instanceof TestInstantiationAwareExtension aware
        && aware.getTestInstantiationExtensionContextScope(context.getRoot())
            == TestInstantiationAwareExtension.ExtensionContextScope.TEST_METHOD;
  }

  private Object instantiate(TestClass testClass, Optional<Object> outer) throws Throwable {
    FactoryContext creation = new FactoryContext(testClass.type(), outer);
    for (var callback : extensions.ofType(TestInstancePreConstructCallback.class)) {
      callback.preConstructTestInstance(creation, contextFor.apply(callback));
    }
    List<TestInstanceFactory> factories = extensions.ofType(TestInstanceFactory.class);
    Object instance =
        factories.isEmpty()
            ? construct(constructorOf(testClass.type()), outer, testClass.constructorArguments())
            : factories.get(0).createTestInstance(creation, contextFor.apply(factories.get(0)));
    injectFields(testClass, instance);
    for (var processor : extensions.ofType(TestInstancePostProcessor.class)) {
      processor.postProcessTestInstance(instance, contextFor.apply(processor));
    }
    return instance;
  }

  /** Copies the fields that JUnit has set in the build's JVM; with no instance, static ones. */
  static void injectFields(TestClass testClass, @Nullable Object instance)
      throws ReflectiveOperationException, IOException {
    for (TestCommand.FieldValue injected : testClass.fields()) {
      Field field = injected.owner().getDeclaredField(injected.name());
      if (instance != null || ModifierSupport.isStatic(field)) {
        field.setAccessible(true);
        field.set(instance, injected.value().value());
      }
    }
  }

  private <T> T construct(
      Constructor<T> constructor, Optional<Object> outer, List<SerializedArgument> given)
      throws Throwable {
    Object[] values = resolve(constructor, Optional.empty(), outer, given);
    ReflectiveCall<Constructor<T>> reflective =
        new ReflectiveCall<>(
            constructor.getDeclaringClass(), constructor, Arrays.asList(values), Optional.empty());
    Invocation<T> chain = () -> newInstance(constructor, values);
    for (InvocationInterceptor interceptor : extensions.reversed(InvocationInterceptor.class)) {
      Invocation<T> next = chain;
      chain =
          () ->
              interceptor.interceptTestClassConstructor(
                  next, reflective, contextFor.apply(interceptor));
    }
    return chain.proceed();
  }

  private static <T> T newInstance(Constructor<T> constructor, Object[] values) throws Throwable {
    constructor.setAccessible(true);
    try {
      return constructor.newInstance(values);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  /** Throws what the method throws, unless an extension swallows that. */
  void call(MethodCall call) throws Throwable {
    List<Object> instances = context.instances();
    Optional<Object> target =
        instances.isEmpty() ? Optional.empty() : Optional.of(instances.get(call.depth()));
    try {
      MethodTimeout.enforce(call, () -> intercept(call, target));
    } catch (Throwable thrown) {
      Throwable unhandled = thrown;
      for (Extension extension : extensions.reversed(Extension.class)) {
        try {
          call.kind().handle(extension, context, unhandled);
          return;
        } catch (Throwable rethrown) {
          unhandled = rethrown;
        }
      }
      throw unhandled;
    }
  }

  @SuppressWarnings("NullAway") // An invocation of Void can only return null.
  private void intercept(MethodCall call, Optional<Object> target) throws Throwable {
    Method method = call.method();
    Object[] values = resolve(method, target, Optional.empty(), call.arguments());
    Class<?> type = target.isPresent() ? target.get().getClass() : call.owner();
    ReflectiveCall<Method> reflective =
        new ReflectiveCall<>(type, method, Arrays.asList(values), target);
    Invocation<Void> chain =
        () -> {
          ReflectionSupport.invokeMethod(method, target.orElse(null), values);
          return null;
        };
    for (InvocationInterceptor interceptor : extensions.reversed(InvocationInterceptor.class)) {
      Invocation<Void> next = chain;
      chain =
          () -> {
            call.kind().intercept(interceptor, next, reflective, context);
            return null;
          };
    }
    chain.proceed();
  }

  @Override
  public Object invoke(Method method, @Nullable Object target) {
    return ReflectionSupport.invokeMethod(
        method, target, resolve(method, Optional.ofNullable(target), Optional.empty(), List.of()));
  }

  @Override
  public <T> T invoke(Constructor<T> constructor, @Nullable Object outer) {
    Object[] values = resolve(constructor, Optional.empty(), Optional.ofNullable(outer), List.of());
    return Try.call(
            () -> {
              constructor.setAccessible(true);
              return constructor.newInstance(values);
            })
        .getOrThrow(cause -> new TestInstantiationException("cannot call " + constructor, cause));
  }

  @SuppressWarnings("NullAway") // JUnit's interfaces take arguments, null or not, as plain objects.
  private Object[] resolve(
      Executable executable,
      Optional<Object> target,
      Optional<Object> outer,
      List<SerializedArgument> given) {
    Parameter[] parameters = executable.getParameters();
    Object[] values = new Object[parameters.length];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          i == 0 && outer.isPresent()
              ? outer.get()
              : resolve(
                  new ParameterSlot(parameters[i], i, target),
                  i < given.size() ? given.get(i) : SerializedArgument.MISSING);
    }
    return values;
  }

  /**
   * Prefers the value from the build's JVM, which is the same on all ranks. A resolver on this rank
   * is asked if there is none, or if the resolver may later check a mutable value that it supplied.
   */
  private @Nullable Object resolve(ParameterSlot slot, SerializedArgument given) {
    Class<?> type = slot.getParameter().getType();
    if (MethodCall.isWorldType(type)) {
      return Mpi.world();
    }
    if (type == TestInfo.class || type == TestReporter.class) {
      return context;
    }
    for (ParameterResolver resolver : extensions.ofType(ParameterResolver.class)) {
      boolean hasCallbacks = CALLBACK_TYPES.stream().anyMatch(kind -> kind.isInstance(resolver));
      if ((given.isMissing() || (hasCallbacks && !given.isImmutable()))
          && resolver.supportsParameter(slot, contextFor.apply(resolver))) {
        return resolver.resolveParameter(slot, contextFor.apply(resolver));
      }
    }
    String refusal =
        slot.getDeclaringExecutable().getName()
            + " runs on the ranks of an @MpiTest, and cannot take a "
            + type.getSimpleName()
            + " there.";
    if (given.isMissing()) {
      throw new ParameterResolutionException(
          refusal
              + " What a parameter source or a @BuildOnly extension supplies must be"
              + " Serializable. That, or a @TempDir, can go to a test, a @BeforeEach method, or the"
              + " constructor of a class that is not PER_CLASS.");
    }
    try {
      return given.value();
    } catch (IOException e) {
      throw new ParameterResolutionException(refusal + " It cannot be deserialized.", e);
    }
  }
}
