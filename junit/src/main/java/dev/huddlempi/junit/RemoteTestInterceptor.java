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
import org.junit.jupiter.api.extension.BeforeTestExecutionCallback;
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
        BeforeTestExecutionCallback,
        InvocationInterceptor,
        ParameterResolver,
        TestExecutionExceptionHandler,
        AfterTestExecutionCallback {
  /** JUnit makes a test's instances on the test's thread, before the test has a context. */
  private static final ThreadLocal<TestCommandBuilder> NEXT_COMMAND =
      ThreadLocal.withInitial(TestCommandBuilder::new);

  /**
   * One invocation. Its monitor is held while the ranks run it, which a {@code @Timeout} may have
   * another thread do.
   */
  private static final class Run {
    final TestCommandBuilder command = NEXT_COMMAND.get();
    JobConfig config;
    volatile @Nullable Throwable failure;

    Run(JobConfig config) {
      this.config = config;
      NEXT_COMMAND.remove();
    }
  }

  private static Run runOf(ExtensionContext context) {
    return context
        .getStore(ExtensionContext.Namespace.create(RemoteTestInterceptor.class))
        .getOrComputeIfAbsent(
            context.getUniqueId(),
            id -> new Run(TestSettings.of(context).configs().get(0)),
            Run.class);
  }

  /** Without this call, an invocation runs on the first number of ranks. */
  static void choose(JobConfig config, ExtensionContext context) {
    runOf(context).config = config;
  }

  @Override
  public <T> T interceptTestClassConstructor(
      Invocation<T> invocation,
      ReflectiveInvocationContext<Constructor<T>> constructor,
      ExtensionContext context)
      throws Throwable {
    NEXT_COMMAND.get().addConstructor(constructor);
    return invocation.proceed();
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    runOf(context);
  }

  /** Starts the ranks before the test, so that their start does not count toward a timeout. */
  @Override
  public void beforeTestExecution(ExtensionContext context) throws InterruptedException {
    JobPool.of(context).prestart(runOf(context).config);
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
    runOf(context).command.addBeforeEach(method, context);
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    Run run = runOf(context);
    JobConfig config = run.config;
    Order order = TestSettings.of(context).order();
    synchronized (run) {
      try {
        TestCommand.RunTest test = run.command.build(method, context);
        if (order != null) {
          new TestSearch(config, test, context).runInOrder(order);
        } else if (config.scheduled()) {
          new TestSearch(config, test, context).explore();
        } else {
          JobPool.of(context).run(config, test, context);
        }
      } catch (Throwable thrown) {
        run.failure = thrown;
        throw thrown;
      }
    }
  }

  /** Adds where each rank was to the exception of a {@code @Timeout}. */
  @Override
  public void handleTestExecutionException(ExtensionContext context, Throwable thrown)
      throws Throwable {
    if (thrown instanceof TimeoutException) {
      Run run = runOf(context);
      synchronized (run) {
        if (run.failure instanceof TestJob.Interrupted report) {
          Throwable explained =
              new TimeoutException(
                  thrown.getMessage() + System.lineSeparator() + report.getMessage());
          run.failure = explained;
          throw explained;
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
    Throwable thrown = runOf(context).failure;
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
