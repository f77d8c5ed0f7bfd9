package dev.huddlempi.junit;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/**
 * One test at one size, in the JVM of the build. JUnit goes through the test's methods as usual,
 * but they are skipped here, and the ranks run them all in the place of the test method.
 */
final class RemoteTest implements BeforeEachCallback, InvocationInterceptor, ParameterResolver {
  private final Setting setting;
  private final List<Call> beforeEach = new ArrayList<>();

  RemoteTest(Setting setting) {
    this.setting = setting;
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
    beforeEach.add(callOf(method, context));
  }

  @Override
  public void interceptTestTemplateMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context)
      throws Throwable {
    invocation.skip();
    JobPool pool = JobPool.of(context);
    Order.Test test = Orders.test(context, beforeEach, callOf(method, context), pool);
    TestJob job = pool.take(setting);
    try {
      job.perform(test);
    } finally {
      pool.giveBack(job);
    }
  }

  @Override
  public void interceptAfterEachMethod(
      Invocation<Void> invocation,
      ReflectiveInvocationContext<Method> method,
      ExtensionContext context) {
    invocation.skip();
  }

  private static Call callOf(ReflectiveInvocationContext<Method> method, ExtensionContext context) {
    List<Object> instances = context.getRequiredTestInstances().getAllInstances();
    int depth = instances.size() - 1;
    while (instances.get(depth).getClass() != method.getTarget().orElseThrow().getClass()) {
      depth--;
    }
    return Call.of(method.getExecutable(), depth, method.getArguments());
  }
}
