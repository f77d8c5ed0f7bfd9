package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.deadlock.DeadlockDetector;
import dev.huddlempi.launcher.deadlock.DeadlockReport;
import dev.huddlempi.launcher.deadlock.HangWarnings;
import dev.huddlempi.launcher.deadlock.JobSnapshot;
import dev.huddlempi.launcher.platform.ExitStatus;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import dev.huddlempi.launcher.process.LoadMeter;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.protocol.UnmatchedCollectives;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.JobSegment.Failure;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Watches the ranks of a launcher's jobs until all have ended or one has failed, and says how it
 * went.
 */
final class JobMonitor {

  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /**
   * After a failure, lets the other ranks get as far as the failed one: often all of them leave,
   * and only one prints why.
   */
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

  /** A rank past Finalize is missed by nobody, so the others get longer to finish. */
  private static final long FINALIZED_GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** For the failed rank to print its report, on a busy machine. */
  private static final long REPORT_SECONDS = 3;

  private static final long LEAST_ROOM_BYTES = 64 * 1024;

  private static final String OUT_OF_MEMORY =
      " ran out of memory (java.lang.OutOfMemoryError), and had none left for a stack trace."
          + " -Xmx sets the size of its heap.";

  private final JobManager crews;
  private final RunningJob first;
  private final SpawnServer nursery;
  private final DeadlockDetector inquiry;
  private final MpjExitDetector earlyExit;
  private final LoadMeter load = new LoadMeter();
  private final List<String> warnings = new ArrayList<>();
  private final long start = System.nanoTime();
  private @Nullable HangWarnings hangWarnings;
  private int finalStatus;

  JobMonitor(JobManager crews, RunningJob first) {
    this.crews = crews;
    this.first = first;
    nursery = new SpawnServer(crews);
    inquiry = new DeadlockDetector(crews);
    earlyExit = new MpjExitDetector(first);
  }

  JobResult await(Duration timeout, JobExtension companion)
      throws IOException, InterruptedException {
    while (true) {
      Optional<JobResult> verdict = tick();
      if (verdict.isPresent()) {
        return verdict.get();
      }
      load.measure(crews.current());
      Optional<String> trouble = companion.failure();
      if (trouble.isPresent()) {
        return new JobResult(ExitStatus.FAILURE, "huddle: " + trouble.get());
      }
      Optional<String> late =
          !timeout.isZero() && System.nanoTime() - start >= timeout.toNanos()
              ? Optional.of("the job has not ended after " + timeout.toSeconds() + " s.")
              : companion.timeout();
      if (late.isPresent() && first.segment().claimFailure(new Failure(0, ExitStatus.TIMEOUT))) {
        return new JobResult(
            ExitStatus.TIMEOUT,
            headed("huddle: timeout: " + late.get(), new JobSnapshot(inquiry.survey()).lines()));
      }
      pause();
    }
  }

  private String headed(String heading, List<String> surveyed) {
    return heading
        + System.lineSeparator()
        + String.join(System.lineSeparator(), surveyed)
        + inquiry.legend();
  }

  /** Runs at every tick, and whenever a rank has ended. */
  private Optional<JobResult> tick() throws IOException, InterruptedException {
    boolean running = false;
    for (RunningJob crew : crews.current()) {
      if (!nursery.releases(crew)) {
        running = true;
        continue;
      }
      boolean alive = crew.isAlive();
      Optional<JobResult> failure = failureOf(crew);
      if (failure.isPresent()) {
        return Optional.of(withNoteOnRoom(failure.get(), crew));
      }
      if (alive) {
        running = true;
        nursery.takeOrders(crew);
      } else if (crew.number() > 0) {
        review(crew);
        crews.end(crew);
      }
    }
    if (!running) {
      review(first);
      return Optional.of(new JobResult(finalStatus, String.join(System.lineSeparator(), warnings)));
    }
    DeadlockDetector.Finding finding = inquiry.advance();
    Optional<JobResult> exit = earlyExit.verdict(finding == DeadlockDetector.Finding.DEADLOCK);
    if (exit.isPresent()) {
      return exit;
    }
    if (finding == DeadlockDetector.Finding.LIKELY_HANG) {
      if (hangWarnings == null) {
        hangWarnings = new HangWarnings(crews, inquiry, start);
      }
      hangWarnings.warnIfNew();
    }
    if (finding != DeadlockDetector.Finding.DEADLOCK || first.segment().failure().isPresent()) {
      return Optional.empty();
    }
    JobResult deadlock = DeadlockReport.of(inquiry.survey(), inquiry.legend());
    inquiry.uncoverExceptions();
    return Optional.of(deadlock);
  }

  /** A rank that touches a new page of shared memory without room for it gets a memory fault. */
  private static JobResult withNoteOnRoom(JobResult failure, RunningJob crew) {
    Path directory = crew.directory().path();
    if (!directory.toFile().exists() || directory.toFile().getUsableSpace() >= LEAST_ROOM_BYTES) {
      return failure;
    }
    String note =
        "huddle: "
            + directory.getParent()
            + " is full, and holds the job's shared memory. Free some of it, or enlarge it"
            + " (in Docker, with --shm-size).";
    return new JobResult(
        failure.status(), (failure.message() + System.lineSeparator() + note).strip());
  }

  private Optional<JobResult> failureOf(RunningJob crew) throws IOException, InterruptedException {
    JobSegment segment = crew.segment();
    for (RunningRank rank : crew.ranks()) {
      if (rank.process().isAlive()) {
        continue;
      }
      if (rank.process().exitValue() == 0) {
        segment.markGone(rank.number());
      } else {
        JobResult death = death(crew, rank);
        // The claim also keeps the ranks quiet that now fail for lack of this one.
        if (segment.claimFailure(new Failure(rank.number(), death.status()))) {
          allowGrace(crew, rank);
          return Optional.of(death);
        }
      }
    }
    Optional<Failure> failure = segment.failure();
    if (failure.isEmpty()) {
      return Optional.empty();
    }
    RunningRank rank = crew.ranks().get(failure.get().rank());
    allowGrace(crew, rank);
    rank.process().waitFor(REPORT_SECONDS, TimeUnit.SECONDS);
    // The rank's own report does not say which job it is of.
    List<String> notes = new ArrayList<>();
    if (crew.number() > 0) {
      notes.add("huddle: rank " + rank.number() + crew.suffix() + " failed");
    }
    Notice notice = crew.directory().roster().notice(rank.number());
    if (notice == Notice.OUT_OF_MEMORY) {
      notes.add("huddle: rank " + rank.number() + crew.suffix() + OUT_OF_MEMORY);
    }
    if (notice == Notice.DISAGREED) {
      List<String> waiters = new JobSnapshot(inquiry.survey()).linesOfWaiters();
      if (!waiters.isEmpty()) {
        notes.add(headed("huddle: these ranks are still inside a call:", waiters));
      }
    }
    return Optional.of(
        new JobResult(
            ExitStatus.of(failure.get().status()), String.join(System.lineSeparator(), notes)));
  }

  private static JobResult death(RunningJob crew, RunningRank rank) throws IOException {
    int status = rank.process().exitValue();
    String subject = "huddle: rank " + rank.number() + crew.suffix();
    Notice notice = crew.directory().roster().notice(rank.number());
    if (notice == Notice.OUT_OF_MEMORY) {
      return new JobResult(ExitStatus.FAILURE, subject + OUT_OF_MEMORY);
    }
    return ExitStatus.mayBeSignal(status)
            && notice != Notice.EXITING
            && notice != Notice.EXIT_CALLED
        ? new JobResult(ExitStatus.FAILURE, subject + " was killed by " + ExitStatus.signal(status))
        : new JobResult(ExitStatus.of(status), subject + " exited with status " + status);
  }

  private static void allowGrace(RunningJob crew, RunningRank failed)
      throws IOException, InterruptedException {
    boolean finalized = crew.segment().state(failed.number()) == RankState.FINALIZED;
    long deadline = System.nanoTime() + (finalized ? FINALIZED_GRACE_NANOS : GRACE_NANOS);
    for (RunningRank rank : crew.ranks()) {
      while (rank.process().isAlive()
          && crew.directory().roster().notice(rank.number()) != Notice.WAITING
          && System.nanoTime() - deadline < 0) {
        pause();
      }
    }
  }

  private static void pause() throws InterruptedException {
    LockSupport.parkNanos(TICK_NANOS);
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** Looks over a job whose ranks have all exited with 0. */
  private void review(RunningJob crew) throws IOException {
    warnOfMissingFinalize(crew);
    List<String> strays = new UnmatchedCollectives(crew.segment().directory()).describe();
    if (!strays.isEmpty()) {
      finalStatus = ExitStatus.FAILURE;
      warnings.add(
          "huddle: Finalize found that the ranks" + crew.suffix() + " disagreed on a collective.");
      warnings.addAll(strays);
    }
  }

  private void warnOfMissingFinalize(RunningJob crew) {
    List<Integer> unfinalized = new ArrayList<>();
    for (RunningRank rank : crew.ranks()) {
      RankState state = crew.segment().state(rank.number());
      if (rank.program().convention().expectsFinalize()
          && (state == RankState.RUNNING || state == RankState.LEAVING)) {
        unfinalized.add(rank.number());
      }
    }
    if (!unfinalized.isEmpty()) {
      warnings.add(
          "huddle: warning: "
              + RankList.describe(unfinalized)
              + crew.suffix()
              + " ended without calling Finalize");
    }
  }
}
