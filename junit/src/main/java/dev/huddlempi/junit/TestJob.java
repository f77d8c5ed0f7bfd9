package dev.huddlempi.junit;

import dev.huddlempi.launcher.Convention;
import dev.huddlempi.launcher.Debugging;
import dev.huddlempi.launcher.Job;
import dev.huddlempi.launcher.JobProperties;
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
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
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
  private final Switchboard switchboard;
  private final Defaults defaults;
  private final Set<String> scopes = new HashSet<>();
  private final Thread launcher;
  private volatile int status;
  private volatile boolean waitsForFinished;
  private boolean fit = true;

  /** What the ranks have answered to one order. */
  private record Answers(List<Thrown> thrown, boolean complete, boolean clean) {}

  /** The thread that waited for the ranks was interrupted. The message says where each was. */
  static final class Interrupted extends InterruptedException {
    private static final long serialVersionUID = 1L;

    private Interrupted(String report) {
      super(report);
    }
  }

  private TestJob(Setting setting, Debugging debugging, ExtensionContext run) {
    this.setting = setting;
    Program program =
        setting
            .properties()
            .applyTo(
                OwnJvm.program(
                    setting.ranks(), TestRank.class.getName(), Convention.STANDARD, List.of()));
    defaults = new Defaults(program.jvmOptions());
    switchboard = new Switchboard(reports::add, this::hear, run);
    JobSpec.Streams streams = new JobSpec.Streams(new Echo(() -> System.out), stderr);
    JobSpec spec = new JobSpec(List.of(program), streams, Duration.ZERO, debugging, switchboard);
    launcher = new Thread(() -> launch(spec), "huddle-launcher");
    launcher.setDaemon(true);
  }

  /** The properties of this JVM as the user has set them. */
  static synchronized JobProperties properties() throws LaunchException {
    return JobProperties.ofThisJvm();
  }

  static TestJob start(Setting setting, ExtensionContext run) throws InterruptedException {
    TestJob job;
    try {
      job = new TestJob(setting, OwnJvm.debugging(setting.properties()), run);
    } catch (LaunchException e) {
      throw new ExtensionConfigurationException("huddle: " + e.getMessage());
    }
    if (setting.properties().asThreads()) {
      startAsThreads(job);
    } else {
      job.start();
    }
    return job;
  }

  /** Ranks that are threads read this JVM's own property, in their first Init. */
  private static synchronized void startAsThreads(TestJob job) throws InterruptedException {
    String before = System.getProperty(JobProperties.CHECK);
    System.setProperty(JobProperties.CHECK, Boolean.toString(job.setting.properties().check()));
    try {
      job.start();
    } finally {
      if (before == null) {
        System.clearProperty(JobProperties.CHECK);
      } else {
        System.setProperty(JobProperties.CHECK, before);
      }
    }
  }

  private void start() throws InterruptedException {
    launcher.start();
    boolean ready = false;
    try {
      ready = collect(entry -> {}).complete() && prepare(changes());
    } finally {
      if (!ready) {
        kill();
      }
    }
    if (!ready) {
      throw failure();
    }
  }

  /** Ranks that are threads share this JVM's defaults. */
  private Defaults.Changes changes() {
    return setting.properties().asThreads() ? Defaults.Changes.NONE : defaults.takeChanges();
  }

  private boolean prepare(Defaults.Changes changes) throws InterruptedException {
    return exchange(new Order.Prepare(changes, setting.assertions()), entry -> {}).complete();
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

  /**
   * Whether the ranks have run a test in this class or class invocation, and have yet to end it.
   */
  boolean forget(String scope) {
    return scopes.remove(scope);
  }

  void remember(String scope) {
    scopes.add(scope);
  }

  /** Has all ranks carry out an order, and throws what the lowest of them threw. */
  void perform(Order order, ExtensionContext context) throws Throwable {
    stderr.take();
    Answers answers;
    try {
      Defaults.Changes changes = changes();
      answers =
          changes.equals(Defaults.Changes.NONE) || prepare(changes)
              ? exchangeInTime(order, context)
              : new Answers(new ArrayList<>(), false, false);
    } catch (InterruptedException timedOut) {
      switchboard.limit(() -> Optional.of("the test was stopped."));
      awaitEnd();
      kill();
      throw new Interrupted(withFooter(stderr.take()));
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
      Throwable first = firstOf(thrown);
      if (setting.properties().check() && !Thrown.isFailedAssumption(first)) {
        Thrown.addNote(first, setting.properties().checkFooter());
      }
      throw first;
    }
    if (broken) {
      throw failure();
    }
  }

  /** The limit of {@code -Dhuddle.timeout} holds for each order. */
  private Answers exchangeInTime(Order order, ExtensionContext context)
      throws InterruptedException {
    Duration limit = setting.properties().timeout();
    long start = System.nanoTime();
    if (!limit.isZero()) {
      String reason =
          "the test has not ended after %s s, the limit of -D%s."
              .formatted(limit.toSeconds(), JobProperties.TIMEOUT);
      switchboard.limit(
          () ->
              System.nanoTime() - start < limit.toNanos() ? Optional.empty() : Optional.of(reason));
    }
    try {
      return exchange(order, context::publishReportEntry);
    } finally {
      switchboard.limit(Optional::empty);
    }
  }

  private Answers exchange(Order order, Consumer<Map<String, String>> entries)
      throws InterruptedException {
    try {
      switchboard.send(order);
    } catch (IOException e) {
      throw new UncheckedIOException("the test cannot be sent to its ranks", e);
    }
    return collect(entries);
  }

  private Answers collect(Consumer<Map<String, String>> entries) throws InterruptedException {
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
      if (report instanceof Report.Entry entry) {
        entries.accept(entry.values());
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
        withFooter(
            status == 0 || report.isEmpty()
                ? "a rank ended before the test did, as by System.exit. " + report
                : report));
  }

  private String withFooter(String report) {
    JobProperties properties = setting.properties();
    return properties.check() ? report + System.lineSeparator() + properties.checkFooter() : report;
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
