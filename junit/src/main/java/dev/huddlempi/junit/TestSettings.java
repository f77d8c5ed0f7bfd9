package dev.huddlempi.junit;

import dev.huddlempi.junit.job.JobConfig;
import dev.huddlempi.junit.job.TestJob;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.Job;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.simulator.schedule.Order;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.TestTemplate;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.platform.commons.annotation.Testable;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * What an {@link MpiTest} and the build's properties ask of a test.
 *
 * @param configs one for each number of ranks
 * @param order null unless the test names one
 */
record TestSettings(List<JobConfig> configs, @Nullable Order order) {
  /** Reads them once for all invocations of a method. */
  static TestSettings of(ExtensionContext template) {
    return template
        .getStore(ExtensionContext.Namespace.create(TestSettings.class))
        .getOrComputeIfAbsent(
            template.getRequiredTestMethod(), method -> read(template), TestSettings.class);
  }

  private static TestSettings read(ExtensionContext context) {
    MpiTest test =
        AnnotationSupport.findAnnotation(context.getTestMethod(), MpiTest.class).orElseThrow();
    String subject = "@MpiTest of " + context.getRequiredTestMethod().getName();
    if (test.ranks().length == 0) {
      throw new ExtensionConfigurationException(subject + " lists no number of ranks");
    }
    refuseOtherTestAnnotations(context.getRequiredTestMethod(), subject);
    try {
      for (int ranks : test.ranks()) {
        Job.checkRanks(ranks);
      }
    } catch (LaunchException e) {
      throw new ExtensionConfigurationException(subject + " " + e.getMessage());
    }
    JobProperties properties = propertiesOf(test);
    boolean assertions = enablesAssertions(context.getRequiredTestClass().getClassLoader());
    Order order = orderOf(test, subject);
    return new TestSettings(
        Arrays.stream(sizesOf(test, properties, subject))
            .mapToObj(ranks -> new JobConfig(ranks, assertions, isScheduled(test), properties))
            .toList(),
        order);
  }

  /** With {@code @Test} or the like, JUnit would run the method a second time, without ranks. */
  private static void refuseOtherTestAnnotations(Method method, String subject) {
    for (Annotation annotation : method.getAnnotations()) {
      Class<?> type = annotation.annotationType();
      boolean isTemplate =
          type == TestTemplate.class || AnnotationSupport.isAnnotated(type, TestTemplate.class);
      if (!isTemplate && AnnotationSupport.isAnnotated(type, Testable.class)) {
        throw new ExtensionConfigurationException(
            subject
                + " is also a @"
                + type.getSimpleName()
                + ", which runs without ranks. Remove that");
      }
    }
  }

  private static boolean isScheduled(MpiTest test) {
    return test.explore() || !test.order().isEmpty();
  }

  private static @Nullable Order orderOf(MpiTest test, String subject) {
    try {
      return test.order().isEmpty() ? null : Order.parse(test.order());
    } catch (LaunchException e) {
      throw new ExtensionConfigurationException(subject + ": " + e.getMessage());
    }
  }

  private static JobProperties propertiesOf(MpiTest test) {
    try {
      JobProperties properties = TestJob.properties();
      if (isScheduled(test)) {
        properties.refuse(JobProperties.THREADS, "the ranks of an explored test are processes");
        properties.refuse(JobProperties.SEED, "an explored test takes every order");
      }
      return test.check() || isScheduled(test) ? properties.checked() : properties;
    } catch (LaunchException e) {
      throw new ExtensionConfigurationException("huddle: " + e.getMessage());
    }
  }

  private static int[] sizesOf(MpiTest test, JobProperties properties, String subject) {
    if (!properties.has(JobProperties.RANKS)) {
      return test.ranks();
    }
    int chosen = properties.ranks(0);
    if (Arrays.stream(test.ranks()).anyMatch(ranks -> ranks == chosen)) {
      return new int[] {chosen};
    }
    String mismatch =
        "huddle: -D%s=%s: %s has ranks = %s"
            .formatted(JobProperties.RANKS, chosen, subject, Arrays.toString(test.ranks()));
    if (!properties.asThreads()) {
      throw new ExtensionConfigurationException(
          mismatch + ". Give one of those, or leave the property out");
    }
    // This is only a warning, because an IDE uses the same debug options for programs and tests.
    System.err.println(mismatch + ", and is debugged at those sizes.");
    return test.ranks();
  }

  /**
   * Surefire enables assertions in the class loader, which no JVM option shows. A proxy is a class
   * of that loader in a package that no option names, so it has the loader's default.
   */
  private static boolean enablesAssertions(ClassLoader loader) {
    return Proxy.newProxyInstance(
            loader, new Class<?>[] {Runnable.class}, (self, method, args) -> null)
        .getClass()
        .desiredAssertionStatus();
  }
}
