package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.platform.ExitStatus;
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
  /** Often every rank is about to exit, and one of them still has the result to print. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final RunningJob crew;
  private @Nullable RunningRank exited;
  private long exitedAt;

  MpjExitDetector(RunningJob crew) {
    this.crew = crew;
  }

  /** Present once the other ranks have had their time, or all wait in vain. */
  Optional<JobResult> verdict(boolean deadlocked) throws IOException {
    List<Integer> running = new ArrayList<>();
    for (RunningRank rank : crew.ranks()) {
      if (rank.process().isAlive()) {
        running.add(rank.number());
      } else if (exited == null && endsJob(rank)) {
        exited = rank;
        exitedAt = System.nanoTime();
      }
    }
    if (exited == null
        || running.isEmpty()
        || (!deadlocked && System.nanoTime() - exitedAt < GRACE_NANOS)
        || !crew.segment().claimFailure(new Failure(exited.number(), ExitStatus.FAILURE))) {
      return Optional.empty();
    }
    return Optional.of(
        new JobResult(
            0,
            "huddle: rank "
                + exited.number()
                + " called System.exit(0), which also ended "
                + RankList.describe(running)
                + ", as it does in MPJ Express"));
  }

  /** After Finalize nobody depends on a rank, so the others may take their time. */
  private boolean endsJob(RunningRank rank) throws IOException {
    return rank.program().convention().exitEndsJob()
        && rank.process().exitValue() == 0
        && crew.segment().state(rank.number()) != RankState.FINALIZED
        && crew.directory().roster().notice(rank.number()) == Notice.EXIT_CALLED;
  }
}
