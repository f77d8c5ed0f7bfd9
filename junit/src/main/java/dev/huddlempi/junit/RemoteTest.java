package dev.huddlempi.junit;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * One test at one size, in the JVM of the build. JUnit goes through the test's methods as usual,
 * but they are skipped here, and the ranks run them all in the place of the test method.
 */
final class RemoteTest
    implements BeforeEachCallback,
        InvocationInterceptor,
        ParameterResolver,
        TestExecutionExceptionHandler,
        AfterTestExecutionCallback {
  private final Setting setting;
  private final Orders orders = new Orders();

  /** Held while the ranks run the test, which JUnit may leave to a thread of its own. */
  private final Object running = new Object();

  private volatile @Nullable Throwable failure;

  RemoteTest(Setting setting) {
    this.setting = setting;
  }

  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Constructor<T>> constructor,
      ExtensionContext context)
      throws Throwable {
    orders.noteConstructor(constructor);
    return invocation.proceed();
  }

  /** Here, the start of the ranks does not count toward a {@code @Timeout}. */
  @Override
  public void beforeEach(ExtensionContext context) throws InterruptedException {
    JobPool pool = JobPool.of(context);
    pool.giveBack(pool.take(setting));
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return Call.isWorld(parameter.getParameter().getType());
  }

  /** Each rank puts in its own. */
  @Override
  public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
    return null;
  }

  @Override
  public void interceptBeforeEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context) {
    invocation.skip();
    orders.noteBeforeEach(method, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    synchronized (running) {
      try {
        JobPool.of(context).run(setting, orders.test(method, context), context);
      } catch (Throwable thrown) {
        failure = thrown;
        throw thrown;
      }
    }
  }

  /** Adds where each rank was to the exception of a {@code @Timeout}. */
  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    if (thrown instanceof TimeoutException) {
      synchronized (running) {
        if (failure instanceof TestJob.Interrupted report) {
          failure =
              new TimeoutException(
                  thrown.getMessage() + System.lineSeparator() + report.getMessage());
          throw failure;
        }
      }
    }
    throw thrown;
  }

  /**
   * The extensions on the ranks have already let the failure through. Here they see only the lowest
   * rank's, and take one of a {@code @BeforeEach} method for the test's, so they must not drop it.
   */
  @Override
  public void afterTestExecution(ExtensionContext context) throws Exception {
    Throwable thrown = failure;
    if (thrown != null
        && !Thrown.isFailedAssumption(thrown)
        && context.getExecutionException().map(Thrown::isFailedAssumption).orElse(true)
        && Orders.containersOf(context).stream()
            .noneMatch(each -> AnnotationSupport.isAnnotated(each.getElement(), BuildOnly.class))) {
      JobPool.throwFirst(new ArrayList<>(List.of(thrown)));
    }
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context) {
    invocation.skip();
  }
}
