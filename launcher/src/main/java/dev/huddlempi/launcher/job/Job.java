package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.output.JobOutput;
import dev.huddlempi.launcher.platform.DirectorySweeper;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One run of a job, and of those that it spawns. It leaves no process or file, however it ends. */
public final class Job {

  /** How long a shutdown waits for the ranks' last output, whose reader may have stopped too. */
  private static final long LAST_OUTPUT_MILLIS = 500;

  private final JobSpec spec;
  private final JobOutput output;
  private final JobManager manager;
  private final List<Path> directories;
  private final CountDownLatch drained = new CountDownLatch(1);

  private volatile boolean stopped;

  private Job(JobSpec spec, List<Path> directories) {
    this.spec = spec;
    this.directories = directories;
    output = new JobOutput(spec.streams());
    manager = new JobManager(spec, output, directories);
  }

  /** Runs the job, and returns its exit status. An interrupt, or the JVM's shutdown, ends it. */
  public static int run(JobSpec spec) throws LaunchException, InterruptedException {
    List<Path> directories = new ArrayList<>();
    try {
      return runWithShutdownHook(new Job(spec, directories));
    } finally {
      // The Job is unreachable by now, so its segments can be unmapped.
      for (Path directory : directories) {
        JobDirectory.deleteOnceUnmapped(directory);
      }
    }
  }

  private static int runWithShutdownHook(Job job) throws LaunchException, InterruptedException {

    Thread hook =
        new Thread("huddle-stop") {
          @Override
          public void run() {
            job.stop();
          }
        };
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException shuttingDown) {
      return ExitStatus.FAILURE;
    }
    try {
      return job.runToEnd();
    } catch (IOException e) {
      if (job.stopped) {
        return ExitStatus.FAILURE;
      }
      throw new LaunchException("cannot run the job", e);
    } finally {
      job.manager.close();
      job.output.close();
      job.spec.extension().close();
      job.drained.countDown();
      try {
        Runtime.getRuntime().removeShutdownHook(hook);
      } catch (IllegalStateException shuttingDown) {
        // The hook is running, and has nothing left to do.
      }
    }
  }

  /** Refuses a number of ranks that no job can have. */
  public static void checkRanks(long ranks) throws LaunchException {
    if (ranks < 1 || ranks > SegmentDescriptor.MAX_RANKS) {
      throw new LaunchException(
          "cannot start " + ranks + " ranks: a job has 1 to " + SegmentDescriptor.MAX_RANKS);
    }
  }

  private int runToEnd() throws LaunchException, IOException, InterruptedException {
    JobResult result =
        new JobMonitor(manager, output, manager.start(spec.programs()))
            .await(spec.timeout(), spec.extension());
    spec.extension().beforeCleanUp();
    manager.close();
    output.drain();
    output.close();
    result = output.failIfOutputWasLost(result);
    result =
        spec.extension()
            .afterEnd(
                stopped
                    ? new JobResult(
                        ExitStatus.FAILURE, Outcome.INTERRUPTED, "", List.of(), List.of())
                    : result);

    // Ctrl-C reaches the ranks too, so their deaths need no report.
    if (!stopped && !result.message().isEmpty()) {
      output.report(result.message());
    }
    return stopped ? ExitStatus.FAILURE : result.status();
  }

  private void stop() {
    stopped = true;
    manager.close();
    spec.extension().close();
    // This JVM is about to halt, and has the jobs' files mapped until then.
    directories.forEach(DirectorySweeper::startIfLeft);
    try {
      drained.await(LAST_OUTPUT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
