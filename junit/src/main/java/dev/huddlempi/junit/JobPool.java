package dev.huddlempi.junit;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The jobs that wait for a test, from the first test of a run to its end. */
final class JobPool implements Resource {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(JobPool.class);

  /** Each is a JVM. The job that was used last stays whatever its size. */
  private static final int MOST_IDLE_RANKS = 32;

  private final ExtensionContext run;
  private final List<TestJob> idle = new ArrayList<>();

  private final List<Throwable> lateFailures = new ArrayList<>();

  private JobPool(ExtensionContext run) {
    this.run = run;
  }

  static JobPool of(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent(JobPool.class, type -> new JobPool(context.getRoot()), JobPool.class);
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
    return TestJob.start(setting, run);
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

  /** Has ranks run a test, and later end each class around it when JUnit is done with that. */
  void run(Setting setting, Order.Test test, ExtensionContext context) throws Throwable {
    TestJob job = take(setting);
    try {
      for (ExtensionContext container : Orders.containersOf(context)) {
        Resource leaving = () -> leave(container);
        container.getStore(NAMESPACE).getOrComputeIfAbsent(container.getUniqueId(), key -> leaving);
        job.remember(container.getUniqueId());
      }
      job.perform(test, context);
    } finally {
      giveBack(job);
    }
  }

  /** A job that is busy with another class does it when it ends. */
  private synchronized void leave(ExtensionContext container) throws Exception {
    String scope = container.getUniqueId();
    List<Throwable> failures = new ArrayList<>();
    for (TestJob job : idle) {
      try {
        if (job.forget(scope) && job.isFit()) {
          job.perform(new Order.Leave(scope), container);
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

  static void throwFirst(List<Throwable> failures) throws Exception {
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
