package dev.huddlempi.junit.job;

import dev.huddlempi.junit.protocol.TestCommand;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Keeps idle jobs for later tests, until JUnit's whole run ends. */
public final class JobPool implements StoredResource {
  private static final ExtensionContext.Namespace NAMESPACE =
      ExtensionContext.Namespace.create(JobPool.class);

  /** Limits the idle JVMs. The job that was used last is kept, however large it is. */
  private static final int MAX_IDLE_RANKS = 32;

  private final ExtensionContext root;
  private final List<TestJob> idle = new ArrayList<>();

  private final List<Throwable> shutdownFailures = new ArrayList<>();

  private JobPool(ExtensionContext root) {
    this.root = root;
  }

  public static JobPool of(ExtensionContext context) {
    return context
        .getRoot()
        .getStore(NAMESPACE)
        .getOrComputeIfAbsent(JobPool.class, type -> new JobPool(context.getRoot()), JobPool.class);
  }

  /** Starts a job with this configuration, unless one is idle. */
  public void prestart(JobConfig config) throws InterruptedException {
    release(acquire(config));
  }

  TestJob acquire(JobConfig config) throws InterruptedException {
    synchronized (this) {
      idle.removeIf(job -> !job.isReusable());
      for (TestJob job : idle) {
        if (job.config.equals(config)) {
          idle.remove(job);
          return job;
        }
      }
    }
    return TestJob.start(config, root);
  }

  synchronized void release(TestJob job) {
    if (job.isReusable()) {
      idle.add(job);
    }
    while (idle.size() > 1
        && idle.stream().mapToInt(waiting -> waiting.config.ranks()).sum() > MAX_IDLE_RANKS) {
      idle.remove(0).shutDown().ifPresent(shutdownFailures::add);
    }
  }

  /** Runs a test on a job. */
  public void run(JobConfig config, TestCommand.RunTest test, ExtensionContext context)
      throws Throwable {
    TestJob job = acquire(config);
    try {
      openScopes(job, context);
      job.execute(test, context);
    } finally {
      release(job);
    }
  }

  /** Has the job's ranks end each of a test's classes when JUnit does. */
  void openScopes(TestJob job, ExtensionContext context) {
    for (ExtensionContext container : TestCommandBuilder.containersOf(context)) {
      StoredResource ending = () -> endScope(container);
      container.getStore(NAMESPACE).getOrComputeIfAbsent(container.getUniqueId(), key -> ending);
      job.openScopes.add(container.getUniqueId());
    }
  }

  /** Ends a class on the idle jobs. A job that is busy now ends it when it shuts down. */
  private synchronized void endScope(ExtensionContext container) throws Exception {
    String scope = container.getUniqueId();
    List<Throwable> failures = new ArrayList<>();
    for (TestJob job : idle) {
      try {
        if (job.openScopes.remove(scope) && job.isReusable()) {
          job.execute(new TestCommand.EndScope(scope), container);
        }
      } catch (Throwable thrown) {
        failures.add(thrown);
      }
    }
    throwFirst(failures);
  }

  @Override
  public synchronized void close() throws Exception {
    idle.forEach(job -> job.shutDown().ifPresent(shutdownFailures::add));
    idle.clear();
    throwFirst(shutdownFailures);
  }

  /** Throws the first failure, if there is one, with the others suppressed. Empties the list. */
  public static void throwFirst(List<Throwable> failures) throws Exception {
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
