package dev.huddlempi.launcher.process;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.CompilerHints;
import dev.huddlempi.launcher.platform.ChildProcesses;
import dev.huddlempi.launcher.platform.ExitStatus;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One job's ranks and files, as their launcher sees them.
 *
 * @param number 0 for the job that the launcher was given; spawned jobs count from 1
 */
public record RunningJob(
    int number,
    JobDirectory directory,
    JobSegment segment,
    List<RunningRank> ranks,
    long beganMillis) {
  /** From asking the ranks to end, which runs their shutdown hooks, to killing them. */
  private static final long TERMINATION_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** For the system to remove killed processes. */
  private static final long KILL_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** Makes the files of a job that has no ranks yet; {@code first} is null for the first job. */
  public static RunningJob prepare(int number, int size, @Nullable RunningJob first)
      throws LaunchException, IOException {
    SegmentDescriptor descriptor = new SegmentDescriptor(size);
    String name = first == null ? JobDirectory.freshName() : first.directory.spawnedName(number);
    JobDirectory directory =
        JobDirectory.create(name, JobDirectory.usualParents(), descriptor.totalBytes());
    try {
      directory.createFile(JobSegment.FILE_NAME);
      JobSegment segment = JobSegment.format(directory.path(), descriptor);
      Files.writeString(
          directory.createFile(CompilerHints.FILE_NAME),
          CompilerHints.text(segment.ranksOutnumberCores()));
      if (first != null) {
        // Where nothing else decides the order of a merge, parents then come first.
        segment.numberAfter(first.segment, number);
      }
      return new RunningJob(
          number, directory, segment, new ArrayList<>(), System.currentTimeMillis());
    } catch (IOException e) {
      directory.close();
      throw e;
    }
  }

  public boolean isAlive() {
    for (RunningRank rank : ranks) {
      if (rank.process().isAlive()) {
        return true;
      }
    }
    return false;
  }

  /** What follows a rank's number to say which job it is of. */
  public String suffix() {
    if (number == 0) {
      return "";
    }
    return ranks.stream()
        .map(rank -> rank.program().title())
        .distinct()
        .collect(Collectors.joining(", ", " of spawned job " + number + " (", ")"));
  }

  /** Leaves no process or file of these jobs. */
  public static void end(List<RunningJob> crews) {
    List<RunningRank> ranks = new ArrayList<>();
    for (RunningJob crew : crews) {
      // Takes the place of a first failure, so that ranks do not report each other's end.
      crew.segment.claimFailure(new JobSegment.Failure(0, ExitStatus.FAILURE));
      ranks.addAll(crew.ranks);
    }
    endRanks(ranks);
    for (RunningJob crew : crews) {
      for (RunningRank rank : crew.ranks) {
        // Connected jobs may live on.
        crew.segment.markGone(rank.number());
      }
      ChildProcesses.killMarked(ChildProcesses.mark(crew.directory.path()), crew.beganMillis);
      crew.directory.close();
    }
  }

  private static void endRanks(List<RunningRank> ranks) {
    for (RunningRank rank : ranks) {
      rank.askToEnd();
    }
    await(ranks, TERMINATION_NANOS);
    for (RunningRank rank : ranks) {
      rank.kill();
    }
    await(ranks, KILL_NANOS);
  }

  private static void await(List<RunningRank> ranks, long nanos) {
    long deadline = System.nanoTime() + nanos;
    try {
      for (RunningRank rank : ranks) {
        rank.process().waitFor(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
