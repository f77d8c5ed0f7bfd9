package dev.huddlempi.launcher;

import dev.huddlempi.launcher.Roster.Notice;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.JobSegment.Failure;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Watches a job's ranks until all have ended or one has failed, and says how it went. */
final class Watch {
  /** The job's exit status, and what the launcher has to add to the ranks' output, if anything. */
  record Verdict(int status, String message) {}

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

  private final List<Rank> ranks;
  private final JobSegment segment;
  private final Roster roster;
  private final Inquiry inquiry;

  Watch(List<Rank> ranks, JobSegment segment, Roster roster) {
    this.ranks = ranks;
    this.segment = segment;
    this.roster = roster;
    inquiry = new Inquiry(ranks, segment);
  }

  Verdict await() throws IOException, InterruptedException {
    while (true) {
      Optional<Verdict> verdict = tick();
      if (verdict.isPresent()) {
        return verdict.get();
      }
      pause();
    }
  }

  /** Runs at every tick, and whenever a rank has ended. */
  private Optional<Verdict> tick() throws IOException, InterruptedException {
    boolean running = false;
    for (Rank rank : ranks) {
      if (rank.process().isAlive()) {
        running = true;
      } else if (rank.process().exitValue() != 0) {
        Verdict death = death(rank);
        // The claim also keeps the ranks quiet that now fail for lack of this one.
        if (segment.claimFailure(new Failure(rank.number(), death.status()))) {
          allowGrace(rank);
          return Optional.of(death);
        }
      } else {
        segment.markGone(rank.number());
      }
    }
    Optional<Failure> failure = segment.failure();
    if (failure.isPresent()) {
      Rank rank = ranks.get(failure.get().rank());
      allowGrace(rank);
      rank.process().waitFor(REPORT_SECONDS, TimeUnit.SECONDS);
      return Optional.of(new Verdict(ExitStatus.of(failure.get().status()), ""));
    }
    if (running
        && inquiry.findsStall()
        && segment.claimFailure(new Failure(0, ExitStatus.FAILURE))) {
      return Optional.of(new Verdict(ExitStatus.FAILURE, DeadlockReport.of(inquiry.survey())));
    }
    return running ? Optional.empty() : Optional.of(new Verdict(0, finalizeWarning()));
  }

  private Verdict death(Rank rank) throws IOException {
    int status = rank.process().exitValue();
    String subject = "huddle: rank " + rank.number();
    return ExitStatus.mayBeSignal(status) && roster.notice(rank.number()) != Notice.EXITING
        ? new Verdict(ExitStatus.FAILURE, subject + " was killed by " + ExitStatus.signal(status))
        : new Verdict(ExitStatus.of(status), subject + " exited with status " + status);
  }

  private void allowGrace(Rank failed) throws IOException, InterruptedException {
    boolean finalized = segment.state(failed.number()) == RankState.FINALIZED;
    long deadline = System.nanoTime() + (finalized ? FINALIZED_GRACE_NANOS : GRACE_NANOS);
    for (Rank rank : ranks) {
      while (rank.process().isAlive()
          && roster.notice(rank.number()) != Notice.WAITING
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

  private String finalizeWarning() {
    List<Integer> unfinalized = new ArrayList<>();
    for (Rank rank : ranks) {
      RankState state = segment.state(rank.number());
      if (rank.program().expectsFinalize()
          && (state == RankState.RUNNING || state == RankState.LEAVING)) {
        unfinalized.add(rank.number());
      }
    }
    return unfinalized.isEmpty()
        ? ""
        : "huddle: warning: " + RankList.describe(unfinalized) + " ended without calling Finalize";
  }
}
