package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.transport.segment.JobSegment.Failure;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Ends an MPJ Express job after one of its ranks has called {@code System.exit(0)}. */
final class MpjExitDetector {
  /** How long the other ranks may run on, since one may still have to print the result. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final RunningJob job;
  private @Nullable RunningRank exited;
  private long exitedAt;

  MpjExitDetector(RunningJob job) {
    this.job = job;
  }

  /** Present once the grace period is over, or the other ranks are deadlocked. */
  Optional<JobResult> poll(boolean deadlocked) throws IOException {
    List<Integer> running = new ArrayList<>();
    for (RunningRank rank : job.ranks()) {
      if (rank.isAlive()) {
        running.add(rank.number());
      } else if (exited == null && endsJob(rank)) {
        exited = rank;
        exitedAt = System.nanoTime();
      }
    }
    if (exited == null
        || running.isEmpty()
        || (!deadlocked && System.nanoTime() - exitedAt < GRACE_NANOS)
        || !job.segment().claimFailure(new Failure(exited.number(), ExitStatus.FAILURE))) {
      return Optional.empty();
    }
    return Optional.of(
        new JobResult(
            0,
            "huddle: rank %s called System.exit(0), which also ended %s, as it does in MPJ Express"
                .formatted(exited.number(), RankList.describe(running))));
  }

  /** An exit after Finalize does not end the job, since no other rank depends on that one. */
  private boolean endsJob(RunningRank rank) throws IOException {
    return rank.program().convention().exitEndsJob()
        && rank.process().exitValue() == 0
        && rank.state() != RankState.FINALIZED
        && rank.notice() == Notice.EXIT_CALLED;
  }
}
