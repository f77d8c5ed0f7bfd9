package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import dev.huddlempi.launcher.protocol.FailureReport;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rank that the calling code runs in: this JVM, or this class loader if ranks are threads. */
public final class RankProcess {

  private static volatile Optional<RankProcess> current = fromProperties();

  private final Optional<Path> directory;
  private final int rank;
  private final RankLifecycle lifecycle;

  /** Failure reports go here, even if the program replaces {@code System.err}. */
  private final PrintStream stderr;

  private volatile @Nullable JobSegment segment;
  private volatile @Nullable String lastMismatch;

  private volatile @Nullable Consumer<String> failureListener;

  private RankProcess(
      Optional<Path> directory, int rank, RankLifecycle lifecycle, PrintStream stderr) {
    this.stderr = stderr;
    this.directory = directory;
    this.rank = rank;
    this.lifecycle = lifecycle;
  }

  private static Optional<RankProcess> fromProperties() {
    String directory = System.getProperty(RankEnvironment.DIRECTORY_PROPERTY);
    Integer rank = Integer.getInteger(RankEnvironment.RANK_PROPERTY);
    return directory == null || rank == null
        ? Optional.empty()
        : Optional.of(
            new RankProcess(
                Optional.of(Path.of(directory)),
                rank,
                new ProcessLifecycle(Path.of(directory), rank),
                System.err));
  }

  /** Empty in a JVM that no launcher started. */
  public static Optional<RankProcess> current() {
    return current;
  }

  static RankProcess install(
      Optional<Path> directory, int rank, RankLifecycle lifecycle, PrintStream stderr) {
    RankProcess process = new RankProcess(directory, rank, lifecycle, stderr);
    current = Optional.of(process);
    return process;
  }

  /** The job's private directory; empty under an external launcher, which makes none. */
  public Optional<Path> directory() {
    return directory;
  }

  /** Registers a hook that runs when the rank exits by itself. */
  public void atExit(Thread hook) {
    lifecycle.atExit(hook);
  }

  /** Ends the rank with status 0, even if other threads still run. */
  public void exit() {
    lifecycle.exit();
  }

  /** Whether a thread of this JVM may run the rank's code. */
  public boolean mayRunOn(Thread thread) {
    return lifecycle.mayRunOn(thread);
  }

  public int rank() {
    return rank;
  }

  /** The number of ranks in the job. */
  public int size() {
    return segment().descriptor().ranks();
  }

  /** Which of the job's programs this rank runs, from 0: MPI_APPNUM. */
  public int appNumber() {
    return Integer.parseInt(System.getenv().getOrDefault(RankEnvironment.APPNUM_VARIABLE, "0"));
  }

  /** The root of the spawn that started this job, if one did. */
  public Optional<LeaderAddress> parent() {
    String text = System.getenv(RankEnvironment.PARENT_VARIABLE);
    return text == null ? Optional.empty() : Optional.of(LeaderAddress.parse(text));
  }

  boolean hasCalledInit() {
    return segment != null;
  }

  /** The job's segment, mapped on first use. */
  public synchronized JobSegment segment() {
    // A JVM that a script has started did not come through RankMain.
    lifecycle.start();
    try {
      if (segment == null) {
        segment = JobSegment.open(directory.orElseThrow());
        checkOptionsOfScript(segment);
      }
      return segment;
    } catch (IOException e) {
      lifecycle.endIfOrphaned();
      throw new UncheckedIOException("rank " + rank + " cannot map the job's segment", e);
    }
  }

  /**
   * Checks the properties of a JVM that a script has started, since the launcher could not. Only
   * such a JVM has the job's directory in {@code JDK_JAVA_OPTIONS}.
   */
  private void checkOptionsOfScript(JobSegment job) {
    String options = System.getenv("JDK_JAVA_OPTIONS");
    if (options != null && options.contains(job.directory().toString())) {
      try {
        JobProperties.checkStartedByScript(job.descriptor().ranks());
      } catch (LaunchException e) {
        fail(ExitStatus.FAILURE, "huddle: " + e.getMessage());
      }
    }
  }

  /** If a failure's report quotes this error, the launcher adds where the other ranks wait. */
  public void noteCollectiveMismatch(String error) {
    lastMismatch = error;
  }

  /** Has the listener told of this rank's report, if this rank is the first to fail. */
  public void onFailure(Consumer<String> listener) {
    failureListener = listener;
  }

  /**
   * Ends the job, and never returns. The first rank to fail prints its report and gives the job its
   * status; it runs no shutdown hooks. Any other rank waits in silence for the launcher to end it.
   */
  public void fail(Outcome outcome, int status, String report) {
    if (!isFirstToFail(status)) {
      System.out.flush();
      lifecycle.tellLauncher(Notice.WAITING);
      lifecycle.awaitTermination();
    }
    try {
      if (failureListener != null) {
        failureListener.accept(report);
      }
      System.err.flush();
      if (!report.isEmpty()) {
        stderr.println(report.stripTrailing());
      }
      stderr.flush();
      if (directory.isPresent()) {
        new FailureReport(outcome, report.stripTrailing()).write(directory.get());
      }
      String mismatch = lastMismatch;
      lifecycle.tellLauncher(
          mismatch != null && report.contains(mismatch)
              ? Notice.COLLECTIVE_MISMATCH
              : Notice.REPORTED);
      System.out.flush();
      lifecycle.endIfOrphaned();
    } finally {
      lifecycle.halt(ExitStatus.of(status));
    }
  }

  /** Ends the job for a reason that is none of the program's doing. */
  public void fail(int status, String report) {
    fail(hasCalledInit() ? Outcome.LAUNCHER_ERROR : Outcome.NOT_STARTED, status, report);
  }

  private boolean isFirstToFail(int status) {
    try {
      return directory.isEmpty() || segment().claimFailure(new JobSegment.Failure(rank, status));
    } catch (UncheckedIOException e) {
      // Better a report from each rank than from none.
      return true;
    }
  }

  RankLifecycle lifecycle() {
    return lifecycle;
  }
}
