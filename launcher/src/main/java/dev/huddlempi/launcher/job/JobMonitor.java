package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.Problem;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.deadlock.DeadlockDetector;
import dev.huddlempi.launcher.deadlock.DeadlockDetector.Finding;
import dev.huddlempi.launcher.deadlock.DeadlockReport;
import dev.huddlempi.launcher.deadlock.JobSnapshot;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.output.JobOutput;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import dev.huddlempi.launcher.process.LoadMeter;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.protocol.FailureReport;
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
import java.util.StringJoiner;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The launcher's main loop. It polls the ranks of all its jobs until they have ended, one has
 * failed, they are deadlocked or the time is up, and it serves their spawn requests meanwhile.
 */
final class JobMonitor {
  private static final long TICK_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

  /**
   * How long the other ranks may run on after a failure. Often all ranks exit on the same error,
   * and the one that prints the reason is not the first.
   */
  private static final long GRACE_NANOS = TimeUnit.MILLISECONDS.toNanos(300);

  /** No rank depends on one that fails after Finalize, so the others get longer to finish. */
  private static final long FINALIZED_GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** How long a failed rank may take to print its report, on a busy machine. */
  private static final long REPORT_SECONDS = 3;

  /** With less free space than this, the file system of the shared memory counts as full. */
  private static final long MIN_FREE_BYTES = 64 * 1024;

  private static final String OUT_OF_MEMORY =
      " ran out of memory (java.lang.OutOfMemoryError), and had none left for a stack trace."
          + " -Xmx sets the size of its heap.";

  private final JobManager manager;
  private final JobOutput output;
  private final RunningJob initial;
  private final SpawnServer spawns;
  private final MpjExitDetector mpjExit;
  private final DeadlockDetector detector = new DeadlockDetector();
  private final LoadMeter load = new LoadMeter();
  private final List<Problem> warnings = new ArrayList<>();
  private final long start = System.nanoTime();

  private int finalStatus;

  JobMonitor(JobManager manager, JobOutput output, RunningJob initial) {
    this.manager = manager;
    this.output = output;
    this.initial = initial;
    spawns = new SpawnServer(manager);
    mpjExit = new MpjExitDetector(initial);
  }

  JobResult await(Duration timeout, JobExtension extension)
      throws IOException, InterruptedException {
    while (true) {
      Optional<JobResult> result = pollRanks();
      if (result.isEmpty()) {
        result = pollForDeadlock();
      }
      if (result.isPresent()) {
        return result.get();
      }
      load.measure(manager.jobs());
      Optional<String> failure = extension.failure();
      if (failure.isPresent()) {
        return new JobResult(ExitStatus.FAILURE, "huddle: " + failure.get());
      }
      Optional<String> late =
          !timeout.isZero() && System.nanoTime() - start >= timeout.toNanos()
              ? Optional.of("the job has not ended after " + timeout.toSeconds() + " s.")
              : extension.timeout();
      if (late.isPresent() && initial.segment().claimFailure(new Failure(0, ExitStatus.TIMEOUT))) {
        JobSnapshot snapshot =
            detector.snapshotOnceBlocked(manager.jobs(), extension.releaseRanks());
        Problem states = snapshot.describe("huddle: timeout: " + late.get(), List.of());
        return new JobResult(ExitStatus.TIMEOUT, Outcome.TIMEOUT, states);
      }
      pause();
    }
  }

  /** Present once a rank has failed, or all ranks have ended. */
  private Optional<JobResult> pollRanks() throws IOException, InterruptedException {
    boolean running = false;
    for (RunningJob job : manager.jobs()) {
      if (!spawns.pollStarted(job)) {
        running = true;
        continue;
      }
      // This is read first, so that a rank which fails in between is not taken for a success.
      boolean alive = job.isAlive();
      Optional<JobResult> failure = failureOf(job);
      if (failure.isPresent()) {
        return Optional.of(withNoteIfMemoryIsFull(failure.get(), job.directory().path()));
      }
      if (alive) {
        running = true;
        spawns.serveRequests(job);
      } else if (job.number() > 0) {
        checkFinishedJob(job);
        manager.end(job);
      }
    }
    if (running) {
      return Optional.empty();
    }
    checkFinishedJob(initial);
    Outcome outcome = finalStatus == 0 ? Outcome.SUCCESS : Outcome.CHECK;
    return Optional.of(new JobResult(finalStatus, outcome, textOf(warnings), warnings, List.of()));
  }

  private static String textOf(List<Problem> problems) {
    StringJoiner lines = new StringJoiner(System.lineSeparator());
    for (Problem problem : problems) {
      lines.add(problem.text());
    }
    return lines.toString();
  }

  private Optional<JobResult> pollForDeadlock() throws IOException, InterruptedException {
    List<RunningJob> jobs = manager.jobs();
    Finding finding = detector.poll(jobs);
    Optional<JobResult> exit = mpjExit.poll(finding == Finding.DEADLOCK);
    if (exit.isPresent()) {
      return exit;
    }
    if (finding == Finding.LIKELY_HANG) {
      detector.warnIfNew(jobs, output);
    }
    if (finding != Finding.DEADLOCK || initial.segment().failure().isPresent()) {
      return Optional.empty();
    }
    JobResult deadlock = new DeadlockReport(detector.snapshot(jobs)).asFailure();
    detector.abandonClosingCalls(jobs);
    return Optional.of(deadlock);
  }

  /** If the file system is full, a rank that touches a new page of shared memory gets a fault. */
  private static JobResult withNoteIfMemoryIsFull(JobResult failure, Path directory) {
    if (!directory.toFile().exists() || directory.toFile().getUsableSpace() >= MIN_FREE_BYTES) {
      return failure;
    }
    return failure.withNote(
        failure.status(),
        "huddle: "
            + directory.getParent()
            + " is full, and holds the job's shared memory. Free some of it, or enlarge it"
            + " (in Docker, with --shm-size).");
  }

  /** The job's first failure: a process that has died, or a rank that has reported an error. */
  private Optional<JobResult> failureOf(RunningJob job) throws IOException, InterruptedException {
    JobSegment segment = job.segment();
    for (RunningRank rank : job.ranks()) {
      if (rank.isAlive()) {
        continue;
      }
      if (rank.process().exitValue() == 0) {
        segment.markGone(rank.number());
      } else {
        JobResult exit = describeExit(job, rank);
        // The claim also silences the ranks that will now fail because this one is gone.
        if (segment.claimFailure(new Failure(rank.number(), exit.status()))) {
          awaitGracePeriod(job, rank);
          return Optional.of(exit);
        }
      }
    }
    Optional<Failure> failure = segment.failure();
    if (failure.isEmpty()) {
      return Optional.empty();
    }
    RunningRank rank = job.ranks().get(failure.get().rank());
    awaitGracePeriod(job, rank);
    rank.process().waitFor(REPORT_SECONDS, TimeUnit.SECONDS);
    return Optional.of(describeReported(job, rank, ExitStatus.of(failure.get().status())));
  }

  /** The end of a job whose rank has printed its own report, to which the launcher adds notes. */
  private JobResult describeReported(RunningJob job, RunningRank rank, int status)
      throws IOException, InterruptedException {
    String subject = "huddle: rank " + rank.number() + job.suffix();
    List<Integer> ranks = List.of(rank.number());
    List<Problem> notes = new ArrayList<>();
    if (job.number() > 0) {
      // The rank's own report does not say which job it belongs to.
      notes.add(Problem.of(subject + " failed", ranks));
    }
    if (rank.notice() == Notice.OUT_OF_MEMORY) {
      notes.add(Problem.of(subject + OUT_OF_MEMORY, ranks));
    } else if (rank.notice() == Notice.COLLECTIVE_MISMATCH) {
      String heading = "huddle: these ranks are still inside a call:";
      detector.snapshot(manager.jobs()).describeWaiting(heading).ifPresent(notes::add);
    }
    Outcome unreported = rank.notice() == Notice.OUT_OF_MEMORY ? Outcome.EXCEPTION : Outcome.EXIT;
    FailureReport report =
        FailureReport.read(job.directory().path())
            .orElse(new FailureReport(unreported, subject + " failed"));
    List<Problem> problems = new ArrayList<>(List.of(Problem.of(report.text(), ranks)));
    problems.addAll(notes);
    return new JobResult(status, report.outcome(), textOf(notes), problems, List.of());
  }

  private static JobResult describeExit(RunningJob job, RunningRank rank) throws IOException {
    int status = rank.process().exitValue();
    String subject = "huddle: rank " + rank.number() + job.suffix();
    List<Integer> ranks = List.of(rank.number());
    Notice notice = rank.notice();
    if (notice == Notice.OUT_OF_MEMORY) {
      return new JobResult(
          ExitStatus.FAILURE, Outcome.EXCEPTION, Problem.of(subject + OUT_OF_MEMORY, ranks));
    }
    // A JVM that refuses its options gives no notice, and neither does a script.
    boolean hasRun = notice != Notice.NONE || rank.program().code().mainClass().isEmpty();
    return ExitStatus.mayBeSignal(status)
            && notice != Notice.EXITING
            && notice != Notice.EXIT_CALLED
        ? new JobResult(
            ExitStatus.FAILURE,
            Outcome.KILLED,
            Problem.of(subject + " was killed by " + ExitStatus.signal(status), ranks))
        : new JobResult(
            ExitStatus.of(status),
            hasRun ? Outcome.EXIT : Outcome.NOT_STARTED,
            Problem.of(subject + " exited with status " + status, ranks));
  }

  private static void awaitGracePeriod(RunningJob job, RunningRank failed)
      throws IOException, InterruptedException {
    boolean finalized = failed.state() == RankState.FINALIZED;
    long deadline = System.nanoTime() + (finalized ? FINALIZED_GRACE_NANOS : GRACE_NANOS);
    for (RunningRank rank : job.ranks()) {
      while (rank.isAlive()
          && rank.notice() != Notice.WAITING
          && System.nanoTime() - deadline < 0) {
        pause();
      }
    }
  }

  /** Sleeps for a tick. An output pump wakes this thread early when its rank has ended. */
  private static void pause() throws InterruptedException {
    LockSupport.parkNanos(TICK_NANOS);
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }

  /** Looks for a missing Finalize and unmatched collectives in a job whose ranks exited with 0. */
  private void checkFinishedJob(RunningJob job) throws IOException {
    List<Integer> unfinalized = new ArrayList<>();
    for (RunningRank rank : job.ranks()) {
      // The check at Finalize has missed such a rank, even where the dialect lets it leave.
      if ((rank.state() == RankState.RUNNING || rank.state() == RankState.LEAVING)
          && (rank.program().convention().expectsFinalize()
              || JobProperties.ofRanks(rank.program()).check())) {
        unfinalized.add(rank.number());
      }
    }
    if (!unfinalized.isEmpty()) {
      String ranks = RankList.describe(unfinalized) + job.suffix();
      String text = "huddle: warning: " + ranks + " ended without calling Finalize";
      warnings.add(Problem.of(text, unfinalized).asWarning());
    }
    List<Problem> unmatched = new UnmatchedCollectives(job.segment().directory()).describe();
    if (!unmatched.isEmpty()) {
      finalStatus = ExitStatus.FAILURE;
      String heading =
          "huddle: Finalize found that the ranks" + job.suffix() + " disagreed on a collective.";
      List<Problem.Part> parts = unmatched.stream().flatMap(each -> each.parts().stream()).toList();
      warnings.add(new Problem(heading + System.lineSeparator() + textOf(unmatched), parts));
    }
  }
}
