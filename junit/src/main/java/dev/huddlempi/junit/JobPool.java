package dev.huddlempi.junit;

import dev.huddlempi.launcher.Debugging;
import dev.huddlempi.launcher.JobProperties;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.OwnJvm;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The jobs that wait for a test, from the first test of a run to its end. */
final class JobPool implements Resource {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(JobPool.class);

  /** Each is a JVM. The job that was used last stays whatever its size. */
  private static final int MOST_IDLE_RANKS = 32;

  private final Debugging debugging;
  private final List<TestJob> idle = new ArrayList<>();

  private final List<Throwable> lateFailures = new ArrayList<>();

  private JobPool() {
    try {
      debugging = OwnJvm.debugging(JobProperties.ofThisJvm());
    } catch (LaunchException e) {
      throw new ExtensionConfigurationException("huddle: " + e.getMessage());
    }
  }

  static JobPool of(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent(JobPool.class, type -> new JobPool(), JobPool.class);
  }

  TestJob take(Setting setting) throws InterruptedException {
    synchronized (this) {
      idle.removeIf(job -> !job.isFit());
      for (TestJob job : idle) {
        if (job.setting().equals(setting)) {
          idle.remove(job);
          return job;
        }
      }
    }
    return TestJob.start(setting, debugging);
  }

  synchronized void giveBack(TestJob job) {
    if (job.isFit()) {
      idle.add(job);
    }
    while (idle.size() > 1
        && idle.stream().mapToInt(waiting -> waiting.setting().ranks()).sum() > MOST_IDLE_RANKS) {
      idle.remove(0).retire().ifPresent(lateFailures::add);
    }
  }

  /** Has the ranks run a class's {@code @AfterAll} methods when JUnit is done with it. */
  void leaveWith(ExtensionContext testClass) {
    String scope = testClass.getUniqueId();
    Resource leaving = () -> leave(scope);
    testClass.getStore(NAMESPACE).getOrComputeIfAbsent(scope, key -> leaving);
  }

  /** A job that is busy with another class does it when it ends. */
  private synchronized void leave(String scope) throws Exception {
    List<Throwable> failures = new ArrayList<>();
    for (TestJob job : idle) {
      try {
        if (job.isFit()) {
          job.perform(new Order.Leave(scope));
        }
      } catch (Throwable thrown) {
        failures.add(thrown);
      }
    }
    throwFirst(failures);
  }

  @Override
  public synchronized void close() throws Exception {
    idle.forEach(job -> job.retire().ifPresent(lateFailures::add));
    idle.clear();
    throwFirst(lateFailures);
  }

  private static void throwFirst(List<Throwable> failures) throws Exception {
    if (!failures.isEmpty()) {
      Throwable first = failures.remove(0);
      failures.forEach(first::addSuppressed);
      failures.clear();
      if (first instanceof Error error) {
        throw error;
      }
      throw first instanceof Exception exception ? exception : new IllegalStateException(first);
    }
  }
}
