package dev.huddlempi.junit.job;

import dev.huddlempi.junit.protocol.RankFailure;
import dev.huddlempi.junit.protocol.TestCommand;
import dev.huddlempi.simulator.explore.Budget;
import dev.huddlempi.simulator.explore.Explorer;
import dev.huddlempi.simulator.explore.Verdict;
import dev.huddlempi.simulator.schedule.Coordinator;
import dev.huddlempi.simulator.schedule.Order;
import dev.huddlempi.simulator.schedule.Run;
import dev.huddlempi.simulator.schedule.ScheduledJob;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.AssertionFailedError;

/** Runs one test under a scheduler: in every order, or in the one that its annotation names. */
public final class TestSearch {
  private final JobPool pool;
  private final JobConfig config;
  private final TestCommand.RunTest test;
  private final ExtensionContext context;
  private @Nullable Throwable failure;

  public TestSearch(JobConfig config, TestCommand.RunTest test, ExtensionContext context) {
    pool = JobPool.of(context);
    this.config = config;
    this.test = test;
    this.context = context;
  }

  public void runInOrder(Order order) throws Throwable {
    beginClasses();
    Run run = run(order, () -> false).run();
    if (failure != null) {
      throw failure;
    }
    if (!run.followsOrder()) {
      throw new AssertionFailedError(
          "the test has not followed the order " + order + ". Has it changed?");
    }
  }

  public void explore() throws Throwable {
    beginClasses();
    Verdict verdict = new Explorer(this::run, Budget.USUAL, line -> {}).search();
    Throwable thrown = failure;
    switch (verdict.kind()) {
      case COMPLETE, INCOMPLETE -> context.publishReportEntry("huddle.explore", verdict.describe());
      case UNREPEATABLE -> throw new AssertionFailedError(verdict.describe());
      case FAILED -> {
        Throwable first =
            thrown == null ? new AssertionFailedError("the test has not ended") : thrown;
        if (!RankFailure.isFailedAssumption(first)) {
          RankFailure.addNote(
              first,
              "%s%nTo repeat it, write order = \"%s\" in place of explore = true."
                  .formatted(verdict.describe(), verdict.last().order()));
        }
        throw first;
      }
    }
    if (verdict.kind() == Verdict.Kind.INCOMPLETE) {
      System.err.println(verdict.describe());
    }
  }

  private Explorer.Result run(Order order, BooleanSupplier late) throws InterruptedException {
    TestJob job = pool.acquire(config);
    try {
      return runOn(job, order, late);
    } finally {
      pool.release(job);
    }
  }

  /** The {@code @BeforeAll} methods run first and unscheduled, so that all runs are alike. */
  private void beginClasses() throws Throwable {
    TestJob job = pool.acquire(config);
    try {
      pool.openScopes(job, context);
      job.execute(new TestCommand.BeginClasses(test.classes()), context);
    } finally {
      pool.release(job);
    }
  }

  private Explorer.Result runOn(TestJob job, Order order, BooleanSupplier late)
      throws InterruptedException {
    failure = null;
    pool.openScopes(job, context);
    ScheduledJob scheduled = job.scheduled;
    Coordinator.Driving driving = scheduled.coordinator().orElseThrow().begin(order);
    AtomicBoolean ended = new AtomicBoolean();
    CompletableFuture<Run> run =
        CompletableFuture.supplyAsync(
            () -> scheduled.drive(driving, ended::get, late),
            task -> new Thread(task, "huddle-coordinator").start());
    try {
      job.execute(test, context);
    } catch (InterruptedException stopped) {
      throw stopped;
    } catch (Throwable thrown) {
      failure = thrown;
    } finally {
      ended.set(true);
    }
    Run result = run.join();
    if (result.ending() != Run.Ending.ENDED) {
      job.shutDown();
    }
    return new Explorer.Result(result, failure != null && result.ending() != Run.Ending.LATE);
  }
}
