package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.platform.ExitStatus;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import dev.huddlempi.launcher.spawn.LeaderAddress;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This JVM, or this class loader's part of it, as one rank of a launched job. */
public final class RankProcess {
  public static final String DIRECTORY_PROPERTY = "huddle.job";
  public static final String RANK_PROPERTY = "huddle.rank";
  public static final String PROGRAM_VARIABLE = "HUDDLE_APPNUM";
  public static final String PARENT_VARIABLE = "HUDDLE_PARENT";

  private static volatile Optional<RankProcess> current = fromProperties();

  private final Optional<Path> directory;
  private final int rank;
  private final RankLifecycle host;

  /** Taken before the program can redirect it. */
  private final PrintStream stderr;

  private volatile @Nullable JobSegment segment;
  private volatile @Nullable String lastDisagreement;

  private RankProcess(Optional<Path> directory, int rank, RankLifecycle host, PrintStream stderr) {
    this.stderr = stderr;
    this.directory = directory;
    this.rank = rank;
    this.host = host;
  }

  private static Optional<RankProcess> fromProperties() {
    String directory = System.getProperty(DIRECTORY_PROPERTY);
    Integer rank = Integer.getInteger(RANK_PROPERTY);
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

  static RankProcess become(
      Optional<Path> directory, int rank, RankLifecycle host, PrintStream stderr) {
    RankProcess process = new RankProcess(directory, rank, host, stderr);
    current = Optional.of(process);
    return process;
  }

  /** The job's private directory; empty under a site's launcher, which makes none. */
  public Optional<Path> directory() {
    return directory;
  }

  /** Has a thread run when the rank ends of its own accord. */
  public void atExit(Thread hook) {
    host.atExit(hook);
  }

  /** Ends the rank with status 0, whatever threads still run. */
  public void exit() {
    host.exit();
  }

  /** Whether a thread of this JVM may run the rank's code. */
  public boolean mayRunOn(Thread thread) {
    return host.mayRunOn(thread);
  }

  public int rank() {
    return rank;
  }

  /** Which of the job's programs this rank runs, from 0. */
  public int appNumber() {
    return Integer.parseInt(System.getenv().getOrDefault(PROGRAM_VARIABLE, "0"));
  }

  /** The root of the spawn that started this job, if one did. */
  public Optional<LeaderAddress> parent() {
    String text = System.getenv(PARENT_VARIABLE);
    return text == null ? Optional.empty() : Optional.of(LeaderAddress.parse(text));
  }

  /** Whether the rank has come as far as Init. */
  boolean hasJoined() {
    return segment != null;
  }

  /** The job's segment, mapped on first use. */
  public synchronized JobSegment segment() {
    // A JVM that a script has started did not come through RankMain.
    host.start();
    boolean interrupted = false;
    try {
      while (segment == null) {
        interrupted |= Thread.interrupted();
        try {
          segment = JobSegment.open(directory.orElseThrow());
          checkOptionsOfScript(segment);
        } catch (ClosedByInterruptException e) {
          // The flag is set again, and the next turn puts it aside.
        }
      }
      return segment;
    } catch (IOException e) {
      host.endIfOrphaned();
      throw new UncheckedIOException("rank " + rank + " cannot map the job's segment", e);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** A launcher names the job in this variable only to a script, whose options it cannot see. */
  private void checkOptionsOfScript(JobSegment job) {
    String options = System.getenv("JDK_JAVA_OPTIONS");
    if (options != null && options.contains(job.directory().toString())) {
      JobProperties.checkStartedByScript(this, job.descriptor().ranks());
    }
  }

  /** If a failure's report quotes this error, the launcher adds where the other ranks wait. */
  public void noteCollectiveMismatch(String error) {
    lastDisagreement = error;
  }

  /**
   * Ends the job, and never returns. The first rank to fail prints its report and gives the job its
   * status; any other waits in silence for the launcher to end it. Shutdown hooks do not run in the
   * first.
   */
  public void fail(int status, String report) {
    if (!isFirstToFail(status)) {
      System.out.flush();
      host.announce(Notice.WAITING);
      host.watch();
    }
    try {
      System.err.flush();
      if (!report.isEmpty()) {
        stderr.println(report.stripTrailing());
      }
      stderr.flush();
      String disagreement = lastDisagreement;
      host.announce(
          disagreement != null && report.contains(disagreement)
              ? Notice.DISAGREED
              : Notice.REPORTED);
      System.out.flush();
      host.endIfOrphaned();
    } finally {
      host.halt(ExitStatus.of(status));
    }
  }

  private boolean isFirstToFail(int status) {
    try {
      return directory.isEmpty() || segment().claimFailure(new JobSegment.Failure(rank, status));
    } catch (UncheckedIOException e) {
      // Better a report from each rank than from none.
      return true;
    }
  }

  RankLifecycle host() {
    return host;
  }
}
