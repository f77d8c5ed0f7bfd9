package dev.huddlempi.launcher.process;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.CompilerHints;
import dev.huddlempi.launcher.platform.ChildProcesses;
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
 * @param number 0 for the initial job, which the launcher was given; spawned jobs count from 1
 * @param ranks grows as the ranks are started
 */
public record RunningJob(
    int number,
    JobDirectory directory,
    JobSegment segment,
    List<RunningRank> ranks,
    long startMillis) {
  /** How long ranks that are asked to end may run their shutdown hooks before they are killed. */
  private static final long TERMINATION_NANOS = TimeUnit.SECONDS.toNanos(1);

  /** How long to wait for the system to remove killed processes. */
  private static final long KILL_NANOS = TimeUnit.SECONDS.toNanos(10);

  /** Makes the files of a job that has no ranks yet; {@code initial} is null for the first. */
  public static RunningJob create(int number, int size, @Nullable RunningJob initial)
      throws LaunchException, IOException {
    SegmentDescriptor descriptor = new SegmentDescriptor(size);
    String name =
        initial == null ? JobDirectory.freshName() : initial.directory.spawnedName(number);
    JobDirectory directory =
        JobDirectory.create(name, JobDirectory.usualParents(), descriptor.totalBytes());
    try {
      directory.createFile(JobSegment.FILE_NAME);
      JobSegment segment = JobSegment.format(directory.path(), descriptor);
      Files.writeString(
          directory.createFile(CompilerHints.FILE_NAME),
          CompilerHints.text(segment.ranksOutnumberCores()));
      if (initial != null) {
        // Job ids break ties in an intercommunicator merge, so this puts parents before children.
        segment.numberAfter(initial.segment, number);
      }
      return new RunningJob(
          number, directory, segment, new ArrayList<>(), System.currentTimeMillis());
    } catch (IOException e) {
      directory.close();
      throw e;
    }
  }

  public static List<RunningRank> ranksOf(List<RunningJob> jobs) {
    List<RunningRank> ranks = new ArrayList<>();
    for (RunningJob job : jobs) {
      ranks.addAll(job.ranks);
    }
    return ranks;
  }

  public boolean isAlive() {
    for (RunningRank rank : ranks) {
      if (rank.isAlive()) {
        return true;
      }
    }
    return false;
  }

  /** What follows a rank's number in a message: " of spawned job 1 (Worker)", or nothing. */
  public String suffix() {
    if (number == 0) {
      return "";
    }
    return ranks.stream()
        .map(rank -> rank.program().title())
        .distinct()
        .collect(Collectors.joining(", ", " of spawned job " + number + " (", ")"));
  }

  /** Ends these jobs, and leaves none of their processes or files. */
  public static void terminate(List<RunningJob> jobs) {
    for (RunningJob job : jobs) {
      // Only the first failure is printed, so after this claim no rank reports another's end.
      job.segment.claimFailure(new JobSegment.Failure(0, ExitStatus.FAILURE));
    }
    List<RunningRank> ranks = ranksOf(jobs);
    for (RunningRank rank : ranks) {
      rank.askToEnd();
    }
    await(ranks, TERMINATION_NANOS);
    for (RunningRank rank : ranks) {
      rank.kill();
    }
    await(ranks, KILL_NANOS);
    for (RunningJob job : jobs) {
      for (RunningRank rank : job.ranks) {
        // A connected job may run on, and has to see that these ranks receive no more.
        job.segment.markGone(rank.number());
      }
      ChildProcesses.killMarked(ChildProcesses.mark(job.directory.path()), job.startMillis);
      job.directory.close();
    }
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
