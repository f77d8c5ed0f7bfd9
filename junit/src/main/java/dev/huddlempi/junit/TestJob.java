package dev.huddlempi.junit;

import dev.huddlempi.launcher.Convention;
import dev.huddlempi.launcher.Debugging;
import dev.huddlempi.launcher.Job;
import dev.huddlempi.launcher.JobSpec;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.OwnJvm;
import dev.huddlempi.launcher.Program;
import dev.huddlempi.launcher.Verdict;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.opentest4j.AssertionFailedError;

/** A job whose ranks run one test after another, until one leaves them unfit for the next. */
final class TestJob {
  /** Once a rank has failed, for the others to finish. Those that wait for it are found sooner. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** For ranks that have no more orders to end, and a coverage agent to write its file. */
  private static final long EXIT_MILLIS = 10_000;

  private static final int OTHER_FAILURES_SHOWN = 8;

  private final Setting setting;
  private final BlockingQueue<Report> reports = new LinkedBlockingQueue<>();
  private final Echo stderr = new Echo(() -> System.err);
  private final Switchboard switchboard = new Switchboard(reports::add, this::hear);
  private final Thread launcher;
  private volatile int status;
  private volatile boolean waitsForFinished;
  private boolean fit = true;

  /** What the ranks have answered to one order. */
  private record Answers(List<Thrown> thrown, boolean complete, boolean clean) {}

  private TestJob(Setting setting, Debugging debugging) {
    this.setting = setting;
    Program program =
        OwnJvm.program(setting.ranks(), TestRank.class.getName(), Convention.STANDARD, List.of());
    JobSpec.Streams streams = new JobSpec.Streams(new Echo(() -> System.out), stderr);
    JobSpec spec = new JobSpec(List.of(program), streams, Duration.ZERO, debugging, switchboard);
    launcher = new Thread(() -> launch(spec), "huddle-launcher");
    launcher.setDaemon(true);
  }

  static TestJob start(Setting setting, Debugging debugging) throws InterruptedException {
    TestJob job = new TestJob(setting, debugging);
    Map<String, String> properties = new HashMap<>();
    for (String name : System.getProperties().stringPropertyNames()) {
      properties.put(name, System.getProperty(name));
    }
    job.launcher.start();
    boolean ready = false;
    try {
      ready =
          job.collect().complete()
              && job.exchange(new Order.Prepare(properties, setting.check())).complete();
    } finally {
      if (!ready) {
        job.kill();
      }
    }
    if (!ready) {
      throw job.failure();
    }
    return job;
  }

  private void launch(JobSpec spec) {
    status = 1;
    try {
      status = Job.run(spec);
    } catch (LaunchException e) {
      stderr.keep("huddle: " + e.getMessage());
    } catch (InterruptedException killed) {
      // Whoever did it knows why.
    } finally {
      reports.add(new Report.Ended(status));
    }
  }

  private void hear(Verdict verdict) {
    stderr.keep(verdict.message());
    waitsForFinished = verdict.deadlock() && verdict.cycle().isEmpty();
  }

  Setting setting() {
    return setting;
  }

  boolean isFit() {
    return fit && launcher.isAlive();
  }

  /** Has all ranks carry out an order, and throws what the lowest of them threw. */
  void perform(Order order) throws Throwable {
    stderr.take();
    Answers answers;
    try {
      answers = exchange(order);
    } catch (InterruptedException timedOut) {
      kill();
      throw timedOut;
    }
    if (!answers.complete()) {
      kill();
    } else if (!answers.clean()) {
      end();
    }
    // The launcher looks for disagreements on collectives when the job ends.
    boolean broken = !answers.complete() || (!answers.clean() && status != 0);
    List<Thrown> thrown = answers.thrown();
    // What other ranks have left for one that skipped the test is no fault of theirs.
    boolean explained =
        thrown.stream().anyMatch(each -> !each.isAbort() || answers.complete() || waitsForFinished);
    if (explained) {
      throw firstOf(thrown);
    }
    if (broken) {
      throw failure();
    }
  }

  private Answers exchange(Order order) throws InterruptedException {
    try {
      switchboard.send(order);
    } catch (IOException e) {
      throw new UncheckedIOException("an argument of the test cannot be sent to its ranks", e);
    }
    return collect();
  }

  private Answers collect() throws InterruptedException {
    List<Thrown> thrown = new ArrayList<>();
    boolean clean = true;
    boolean failing = false;
    long deadline = 0;
    for (int done = 0; done < setting.ranks(); ) {
      Report report =
          failing
              ? reports.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
              : reports.take();
      if (report == null || report instanceof Report.Ended) {
        return new Answers(thrown, false, false);
      }
      if (report instanceof Report.Done finished) {
        done++;
        clean &= finished.clean();
        continue;
      }
      if (report instanceof Thrown failure) {
        thrown.add(failure);
        if (failure.isAbort()) {
          continue;
        }
      }
      deadline = failing ? deadline : System.nanoTime() + GRACE_NANOS;
      failing = true;
    }
    return new Answers(thrown, true, clean);
  }

  /** A failure outranks a failed assumption. */
  private static Throwable firstOf(List<Thrown> all) {
    all.sort(Comparator.comparing(Thrown::isAbort).thenComparingInt(Thrown::rank));
    Throwable first = all.get(0).restore();
    all.stream()
        .skip(1)
        .filter(other -> !other.isAbort())
        .limit(OTHER_FAILURES_SHOWN)
        .forEach(other -> first.addSuppressed(other.restore()));
    return first;
  }

  private AssertionFailedError failure() {
    String report = stderr.take();
    return new AssertionFailedError(
        status == 0 || report.isEmpty()
            ? "a rank ended before the test did, as by System.exit. " + report
            : report);
  }

  /** Ends a job that is no longer needed. Ranks run the {@code @AfterAll} methods that they owe. */
  Optional<Throwable> retire() {
    boolean wasFit = isFit();
    end();
    return wasFit && status != 0 ? Optional.of(failure()) : Optional.empty();
  }

  /** Lets the ranks end of their own accord. */
  private void end() {
    switchboard.close();
    awaitEnd();
    kill();
  }

  private void kill() {
    fit = false;
    launcher.interrupt();
    awaitEnd();
  }

  private void awaitEnd() {
    try {
      launcher.join(EXIT_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
