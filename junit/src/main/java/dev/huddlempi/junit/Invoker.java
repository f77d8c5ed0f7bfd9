package dev.huddlempi.junit;

import dev.huddlempi.Mpi;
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

/** Calls a test's constructors and methods on a rank, with their arguments and interceptors. */
final class Invoker implements ExecutableInvoker {
  /** An extension of these kinds may later look at what it has supplied as an argument. */
  private static final List<Class<?>> OBSERVERS =
      List.of(
          BeforeAllCallback.class,
          BeforeEachCallback.class,
          BeforeTestExecutionCallback.class,
          InvocationInterceptor.class,
          AfterTestExecutionCallback.class,
          AfterEachCallback.class,
          AfterAllCallback.class);

  private final RankContext context;
  private final RankExtensions extensions;

  /** The context that an extension gets, which for a constructor is the extension's choice. */
  private final Function<Extension, ExtensionContext> contextFor;

  private record Reflective<T extends Executable>(
      Class<?> getTargetClass,
      T getExecutable,
      List<Object> getArguments,
      Optional<Object> getTarget)
      implements ReflectiveInvocationContext<T> {}

  private record Slot(Parameter getParameter, int getIndex, Optional<Object> getTarget)
      implements ParameterContext {}

  private record Creation(Class<?> getTestClass, Optional<Object> getOuterInstance)
      implements TestInstanceFactoryContext {}

  Invoker(RankContext context) {
    this(context, context.extensions(), extension -> context);
  }

  private Invoker(
      RankContext context,
      RankExtensions extensions,
      Function<Extension, ExtensionContext> contextFor) {
    this.context = context;
    this.extensions = extensions;
    this.contextFor = contextFor;
  }

  static Constructor<?> constructorOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredConstructors())
        .filter(constructor -> !constructor.isSynthetic())
        .findFirst()
        .orElseThrow();
  }

  /**
   * Makes an instance of a test class.
   *
   * @param owner the context of that class
   * @param user the context that the instance is for: a test's, or a class's if its tests share it
   */
  static Object instantiate(
      Order.Level level, Optional<Object> outer, RankContext owner, RankContext user)
      throws Throwable {
    // The extensions of a nested class or its test have no say in an outer instance.
    RankContext registry = user.getTestClass().equals(owner.getTestClass()) ? user : owner;
    return new Invoker(
            owner,
            registry.extensions(),
            extension -> wantsTestContext(extension, owner) ? user : owner)
        .instantiate(level, outer);
  }

  private static boolean wantsTestContext(Extension extension, ExtensionContext context) {
    return Features.INSTANTIATION_SCOPES
        && extension instanceof TestInstantiationAwareExtension aware
        && aware.getTestInstantiationExtensionContextScope(context.getRoot())
            == TestInstantiationAwareExtension.ExtensionContextScope.TEST_METHOD;
  }

  private Object instantiate(Order.Level level, Optional<Object> outer) throws Throwable {
    Creation creation = new Creation(level.type(), outer);
    for (var callback : extensions.ofType(TestInstancePreConstructCallback.class)) {
      callback.preConstructTestInstance(creation, contextFor.apply(callback));
    }
    List<TestInstanceFactory> factories = extensions.ofType(TestInstanceFactory.class);
    Object instance =
        factories.isEmpty()
            ? construct(constructorOf(level.type()), outer, level.constructorArguments())
            : factories.get(0).createTestInstance(creation, contextFor.apply(factories.get(0)));
    fill(level, instance);
    for (var processor : extensions.ofType(TestInstancePostProcessor.class)) {
      processor.postProcessTestInstance(instance, contextFor.apply(processor));
    }
    return instance;
  }

  /**
   * Sets the fields that JUnit has filled in the build's JVM; with no instance, the static ones.
   */
  static void fill(Order.Level level, @Nullable Object instance)
      throws ReflectiveOperationException, IOException {
    for (Order.FieldValue filled : level.fields()) {
      Field field = filled.owner().getDeclaredField(filled.name());
      if (instance != null || ModifierSupport.isStatic(field)) {
        field.setAccessible(true);
        field.set(instance, filled.value().value());
      }
    }
  }

  private <T> T construct(Constructor<T> constructor, Optional<Object> outer, List<Argument> given)
      throws Throwable {
    Object[] values = resolve(constructor, Optional.empty(), outer, given);
    Reflective<Constructor<T>> reflective =
        new Reflective<>(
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
  void call(Call call) throws Throwable {
    List<Object> instances = context.instances();
    Optional<Object> target =
        instances.isEmpty() ? Optional.empty() : Optional.of(instances.get(call.depth()));
    try {
      Deadline.enforce(call, () -> intercept(call, target));
    } catch (Throwable thrown) {
      Throwable unhandled = thrown;
      for (Extension extension : extensions.reversed(Extension.class)) {
        try {
          call.phase().handle(extension, context, unhandled);
          return;
        } catch (Throwable rethrown) {
          unhandled = rethrown;
        }
      }
      throw unhandled;
    }
  }

  @SuppressWarnings("NullAway") // An invocation of Void can only return null.
  private void intercept(Call call, Optional<Object> target) throws Throwable {
    Method method = call.method();
    Object[] values = resolve(method, target, Optional.empty(), call.arguments());
    Class<?> type = target.isPresent() ? target.get().getClass() : call.owner();
    Reflective<Method> reflective = new Reflective<>(type, method, Arrays.asList(values), target);
    Invocation<Void> chain =
        () -> {
          ReflectionSupport.invokeMethod(method, target.orElse(null), values);
          return null;
        };
    for (InvocationInterceptor interceptor : extensions.reversed(InvocationInterceptor.class)) {
      Invocation<Void> next = chain;
      chain =
          () -> {
            call.phase().intercept(interceptor, next, reflective, context);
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
      List<Argument> given) {
    Parameter[] parameters = executable.getParameters();
    Object[] values = new Object[parameters.length];
    for (int i = 0; i < values.length; i++) {
      values[i] =
          i == 0 && outer.isPresent()
              ? outer.get()
              : resolve(
                  new Slot(parameters[i], i, target),
                  i < given.size() ? given.get(i) : Argument.MISSING);
    }
    return values;
  }

  /** The value from the build's JVM comes first, because it is the same on all ranks. */
  private @Nullable Object resolve(Slot slot, Argument given) {
    Class<?> type = slot.getParameter().getType();
    if (Call.isWorld(type)) {
      return Mpi.world();
    }
    if (type == TestInfo.class || type == TestReporter.class) {
      return context;
    }
    for (ParameterResolver resolver : extensions.ofType(ParameterResolver.class)) {
      boolean observes = OBSERVERS.stream().anyMatch(kind -> kind.isInstance(resolver));
      if ((given.isMissing() || (observes && !given.isImmutable()))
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
              + " What a @ParameterizedClass or a @BuildOnly extension supplies must be"
              + " Serializable. That, or a @TempDir, can go to a test, a @BeforeEach method, or the"
              + " constructor of a class that is not PER_CLASS.");
    }
    try {
      return given.value();
    } catch (IOException | ClassNotFoundException e) {
      throw new ParameterResolutionException(refusal + " It cannot be deserialized.", e);
    }
  }
}
