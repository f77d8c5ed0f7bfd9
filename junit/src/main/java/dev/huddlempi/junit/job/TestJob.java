package dev.huddlempi.junit.job;

import dev.huddlempi.junit.protocol.JvmDefaults;
import dev.huddlempi.junit.protocol.RankEvent;
import dev.huddlempi.junit.protocol.RankFailure;
import dev.huddlempi.junit.protocol.TestCommand;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.job.Job;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.job.JobSpec;
import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.launcher.jvm.CurrentJvm;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.simulator.schedule.ScheduledJob;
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

/** A job whose ranks run one test after another, until a test leaves them in a bad state. */
public final class TestJob {
  /** How long the other ranks may run after one has failed. A deadlock ends them sooner. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** How long ranks may take to exit, which includes a coverage agent writing its file. */
  private static final long EXIT_MILLIS = 10_000;

  private static final int OTHER_FAILURES_SHOWN = 8;
  private static final String RANK_MAIN = "dev.huddlempi.junit.rank.TestRankMain";

  final JobConfig config;

  /** The ids of the classes and class invocations that these ranks have begun and not ended. */
  final Set<String> openScopes = new HashSet<>();

  /** Takes part in the job only if its configuration is scheduled. */
  final ScheduledJob scheduled = new ScheduledJob();

  private final BlockingQueue<RankEvent> events = new LinkedBlockingQueue<>();
  private final OutputRelay stderr = new OutputRelay(() -> System.err);
  private final RankConnections connections;
  private final JvmDefaults defaults;

  private final Thread launcher;
  private volatile int status;
  private volatile boolean blockedOnFinishedRank;
  private boolean reusable = true;

  /**
   * The result of one command. It is {@code complete} if every rank has finished the command, and
   * {@code clean} if all can also be reused.
   */
  private record Outcome(List<RankFailure> failures, boolean complete, boolean clean) {}

  /** The thread that waited for the ranks was interrupted. The message says where each was. */
  public static final class Interrupted extends InterruptedException {
    private static final long serialVersionUID = 1L;

    private Interrupted(String report) {
      super(report);
    }
  }

  private TestJob(JobConfig config, Debugging debugging, ExtensionContext root) {
    this.config = config;
    Program own = CurrentJvm.program(config.ranks(), RANK_MAIN, Convention.STANDARD, List.of());
    Program program = config.properties().applyTo(own);
    defaults = new JvmDefaults(program.jvmOptions());
    connections = new RankConnections(events::add, this::onVerdict, root);
    JobStreams streams = new JobStreams(new OutputRelay(() -> System.out), stderr);
    JobExtension extension = config.scheduled() ? connections.andThen(scheduled) : connections;
    JobSpec spec = new JobSpec(List.of(program), streams, Duration.ZERO, debugging, extension);
    launcher = new Thread(() -> launch(spec), "huddle-launcher");
    launcher.setDaemon(true);
  }

  /** This JVM's job properties. The lock hides the change that {@link #startAsThreads} makes. */
  public static synchronized JobProperties properties() throws LaunchException {
    return JobProperties.ofThisJvm();
  }

  static TestJob start(JobConfig config, ExtensionContext root) throws InterruptedException {
    TestJob job;
    try {
      job = new TestJob(config, CurrentJvm.debugging(config.properties()), root);
    } catch (LaunchException e) {
      throw new ExtensionConfigurationException("huddle: " + e.getMessage());
    }
    if (config.properties().asThreads()) {
      startAsThreads(job);
    } else {
      job.start();
    }
    return job;
  }

  /** Sets {@code huddle.check} in this JVM meanwhile, since ranks that are threads read it. */
  private static synchronized void startAsThreads(TestJob job) throws InterruptedException {
    String before = System.getProperty(JobProperties.CHECK);
    System.setProperty(JobProperties.CHECK, Boolean.toString(job.config.properties().check()));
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
      ready = collect(entry -> {}).complete() && configure(changes());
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
  private JvmDefaults.Changes changes() {
    return config.properties().asThreads() ? JvmDefaults.Changes.NONE : defaults.takeChanges();
  }

  private boolean configure(JvmDefaults.Changes changes) throws InterruptedException {
    return sendAndCollect(new TestCommand.Configure(changes, config.assertions()), entry -> {})
        .complete();
  }

  private void launch(JobSpec spec) {
    status = 1;
    try {
      status = Job.run(spec);
    } catch (LaunchException e) {
      stderr.keep("huddle: " + e.getMessage());
    } catch (InterruptedException killed) {
      // Only kill() interrupts this thread, and its caller reports the reason.
    } finally {
      events.add(new RankEvent.JobEnded());
    }
  }

  private void onVerdict(JobResult verdict) {
    stderr.keep(verdict.message());
    blockedOnFinishedRank = verdict.deadlock() && verdict.cycle().isEmpty();
  }

  boolean isReusable() {
    return reusable && launcher.isAlive();
  }

  /** Has all ranks execute a command, and throws what the lowest failing rank threw. */
  void execute(TestCommand command, ExtensionContext context) throws Throwable {
    stderr.take();
    Outcome outcome;
    try {
      JvmDefaults.Changes changes = changes();
      outcome =
          changes.equals(JvmDefaults.Changes.NONE) || configure(changes)
              ? sendWithTimeout(command, context)
              : new Outcome(new ArrayList<>(), false, false);
    } catch (InterruptedException timedOut) {
      connections.setTimeout(() -> Optional.of("the test was stopped."));
      awaitEnd();
      kill();
      throw new Interrupted(withFooter(stderr.take()));
    }
    if (!outcome.complete()) {
      kill();
    } else if (!outcome.clean()) {
      end();
    }

    List<RankFailure> failures = outcome.failures();
    // A failed assumption explains messages that were left for the skipped rank, and a wait for it.
    boolean explained =
        failures.stream()
            .anyMatch(each -> !each.isAborted() || outcome.complete() || blockedOnFinishedRank);
    if (explained) {
      Throwable first = combine(failures);
      if (hasFooter() && !RankFailure.isFailedAssumption(first)) {
        RankFailure.addNote(first, config.properties().checkFooter());
      }
      throw first;
    }
    // Mismatched collectives show only in the exit status: the launcher looks for them at the end.
    if (!outcome.complete() || (!outcome.clean() && status != 0)) {
      throw failure();
    }
  }

  /** Applies the limit of {@code -Dhuddle.timeout} to one command. */
  private Outcome sendWithTimeout(TestCommand command, ExtensionContext context)
      throws InterruptedException {
    Duration limit = config.properties().timeout();
    long start = System.nanoTime();
    if (!limit.isZero()) {
      String reason =
          "the test has not ended after %s s, the limit of -D%s."
              .formatted(limit.toSeconds(), JobProperties.TIMEOUT);
      connections.setTimeout(
          () ->
              System.nanoTime() - start < limit.toNanos() ? Optional.empty() : Optional.of(reason));
    }
    try {
      return sendAndCollect(command, context::publishReportEntry);
    } finally {
      connections.setTimeout(Optional::empty);
    }
  }

  private Outcome sendAndCollect(TestCommand command, Consumer<Map<String, String>> entries)
      throws InterruptedException {
    try {
      connections.send(command);
    } catch (IOException e) {
      throw new UncheckedIOException("the test cannot be sent to its ranks", e);
    }
    return collect(entries);
  }

  private Outcome collect(Consumer<Map<String, String>> entries) throws InterruptedException {
    List<RankFailure> failures = new ArrayList<>();
    boolean clean = true;
    boolean failing = false;
    long deadline = 0;
    for (int done = 0; done < config.ranks(); ) {
      RankEvent event =
          failing ? events.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS) : events.take();
      if (event == null || event instanceof RankEvent.JobEnded) {
        return new Outcome(failures, false, false);
      }
      if (event instanceof RankFailure failure) {
        failures.add(failure);
      }
      if (event instanceof RankEvent.Done finished) {
        done++;
        clean &= finished.clean();
      } else if (event instanceof RankEvent.ReportEntry entry) {
        entries.accept(entry.values());
      } else if (!failing && !(event instanceof RankFailure failure && failure.isAborted())) {
        // The first rank to fail or to disconnect starts the grace period of the others.
        deadline = System.nanoTime() + GRACE_NANOS;
        failing = true;
      }
    }
    return new Outcome(failures, true, clean);
  }

  /** The lowest rank's exception, with the others suppressed. Failed assumptions come last. */
  private static Throwable combine(List<RankFailure> all) {
    all.sort(Comparator.comparing(RankFailure::isAborted).thenComparingInt(RankFailure::rank));
    Throwable first = all.get(0).toThrowable();
    all.stream()
        .skip(1)
        .filter(other -> !other.isAborted())
        .limit(OTHER_FAILURES_SHOWN)
        .forEach(other -> first.addSuppressed(other.toThrowable()));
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

  /** A build's console shows a test by its index, so the report says on how many ranks it ran. */
  private String withFooter(String report) {
    return report
        + System.lineSeparator()
        + "The test ran on "
        + RankList.count(config.ranks())
        + "."
        + (hasFooter() ? System.lineSeparator() + config.properties().checkFooter() : "");
  }

  private boolean hasFooter() {
    return config.properties().check() && !config.scheduled();
  }

  /** Ends an idle job, and returns the failure of any clean-up that its ranks still ran. */
  Optional<Throwable> shutDown() {
    boolean wasReusable = isReusable();
    end();
    return wasReusable && status != 0 ? Optional.of(failure()) : Optional.empty();
  }

  /** Tells the ranks to exit, and kills those that do not. */
  private void end() {
    connections.close();
    awaitEnd();
    kill();
  }

  private void kill() {
    reusable = false;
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
