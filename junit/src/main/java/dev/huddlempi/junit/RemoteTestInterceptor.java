package dev.huddlempi.junit;

import dev.huddlempi.junit.job.JobConfig;
import dev.huddlempi.junit.job.JobPool;
import dev.huddlempi.junit.job.TestCommandBuilder;
import dev.huddlempi.junit.job.TestJob;
import dev.huddlempi.junit.job.TestSearch;
import dev.huddlempi.junit.protocol.MethodCall;
import dev.huddlempi.junit.protocol.RankFailure;
import dev.huddlempi.junit.protocol.TestCommand;
import dev.huddlempi.simulator.schedule.Order;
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
import org.junit.jupiter.api.extension.InvocationInterceptor.Invocation;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * Hands one test to the ranks. JUnit goes through the test's methods in the build's JVM as usual,
 * but this skips each of them, and has the ranks run them all in place of the test method.
 */
final class RemoteTestInterceptor
    implements BeforeEachCallback,
        InvocationInterceptor,
        ParameterResolver,
        TestExecutionExceptionHandler,
        AfterTestExecutionCallback {
  private final JobConfig config;
  private final @Nullable Order order;
  private final TestCommandBuilder command = new TestCommandBuilder();

  /** Held while the ranks run the test. With a {@code @Timeout}, another thread may do that. */
  private final Object running = new Object();

  private volatile @Nullable Throwable failure;

  /** {@code order} is null unless the test names one. */
  RemoteTestInterceptor(JobConfig config, @Nullable Order order) {
    this.config = config;
    this.order = order;
  }

  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Constructor<T>> constructor,
      ExtensionContext context)
      throws Throwable {
    command.addConstructor(constructor);
    return invocation.proceed();
  }

  /** Starts the ranks before the test, so that their start does not count toward a timeout. */
  @Override
  public void beforeEach(ExtensionContext context) throws InterruptedException {
    JobPool.of(context).prestart(config);
  }

  @Override
  public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
    return MethodCall.isWorldType(parameter.getParameter().getType());
  }

  /** Null is a placeholder: each rank passes its own world communicator. */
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
    command.addBeforeEach(method, context);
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
        TestCommand.RunTest test = command.build(method, context);
        if (order != null) {
          new TestSearch(config, test, context).runInOrder(order);
        } else if (config.scheduled()) {
          new TestSearch(config, test, context).explore();
        } else {
          JobPool.of(context).run(config, test, context);
        }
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
   * Throws a rank's failure again if an exception handler in the build's JVM has swallowed it. The
   * same handlers have already passed it on the ranks, where they saw every failure in its true
   * place. Only a {@link BuildOnly} handler has not, and may swallow it.
   */
  @Override
  public void afterTestExecution(ExtensionContext context) throws Exception {
    Throwable thrown = failure;
    if (thrown != null
        && !RankFailure.isFailedAssumption(thrown)
        && context.getExecutionException().map(RankFailure::isFailedAssumption).orElse(true)
        && TestCommandBuilder.containersOf(context).stream()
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
