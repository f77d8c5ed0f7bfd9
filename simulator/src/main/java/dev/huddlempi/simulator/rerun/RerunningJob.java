package dev.huddlempi.simulator.rerun;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.Job;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.job.JobSpec;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.simulator.explore.Explorer;
import dev.huddlempi.simulator.schedule.Coordinator;
import dev.huddlempi.simulator.schedule.Order;
import dev.huddlempi.simulator.schedule.Run;
import dev.huddlempi.simulator.schedule.ScheduledJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;

/** One job whose ranks run a program again and again, until a run leaves them unfit for another. */
final class RerunningJob {
  private static final long POLL_MILLIS = 50;

  private final ScheduledJob scheduled = new ScheduledJob();
  private final FutureTask<Integer> status;
  private final Coordinator coordinator;
  private final boolean exitEndsJob;
  private boolean reusable = true;

  /**
   * Starts the job.
   *
   * @param shown whether the ranks' standard output goes to the streams, and not to the coordinator
   * @param input what earlier jobs have read of standard input
   */
  RerunningJob(Program program, JobStreams streams, boolean shown, byte[] input, JobExtension other)
      throws LaunchException, InterruptedException {
    exitEndsJob = program.convention().exitEndsJob();
    JobExtension inputWriter =
        new JobExtension() {
          @Override
          public List<Program> prepare(Path directory, List<Program> programs) throws IOException {
            Files.write(
                JobDirectory.createPrivateFile(directory.resolve(RecordedInput.FILE_NAME)), input);
            return List.of(looping(programs.get(0), shown));
          }
        };
    JobExtension all = other.andThen(inputWriter).andThen(scheduled);
    JobSpec spec = new JobSpec(List.of(program), streams, Duration.ZERO, Debugging.OFF, all);
    status = new FutureTask<>(() -> Job.run(spec));
    new Thread(status, "huddle-launcher").start();
    if (scheduled.coordinator().isEmpty()) {
      awaitEnd(() -> false);
      throw new LaunchException("the job has ended before its ranks had started");
    }
    coordinator = scheduled.coordinator().orElseThrow();
  }

  private static Program looping(Program program, boolean shown) {
    Program.Code code = program.code();
    return new Program(
        program.ranks(),
        new Program.Code(RerunMain.class.getName(), code.classPath(), code.compiled()),
        program.jvmOptions(),
        rank -> {
          List<String> words = new ArrayList<>(List.of("" + shown, code.mainClass()));
          words.addAll(program.arguments().apply(rank));
          return words;
        },
        program.environment(),
        program.workingDirectory(),
        program.convention());
  }

  boolean isReusable() {
    return reusable;
  }

  byte[] inputRead() {
    return coordinator.inputRead();
  }

  JobResult result() {
    return scheduled.result();
  }

  Explorer.Result run(Order order, BooleanSupplier late)
      throws LaunchException, InterruptedException {
    Run run = scheduled.drive(coordinator.begin(order), () -> false, late);
    if (run.ending() == Run.Ending.FINISHED) {
      return new Explorer.Result(run, false);
    }
    boolean failed = end(late) != 0;
    if (run.ending() == Run.Ending.STUCK && !failed && !exitEndsJob) {
      run = run.asRefused("has gone on when all its ranks were waiting for each other");
    }
    return new Explorer.Result(run, failed);
  }

  /** Has the ranks exit after their current run, and returns the job's status. */
  int end(BooleanSupplier late) throws LaunchException, InterruptedException {
    reusable = false;
    coordinator.endRuns();
    return awaitEnd(late);
  }

  private int awaitEnd(BooleanSupplier late) throws LaunchException, InterruptedException {
    while (true) {
      try {
        return status.get(POLL_MILLIS, TimeUnit.MILLISECONDS);
      } catch (TimeoutException running) {
        if (late.getAsBoolean() && scheduled.timeout().isEmpty()) {
          scheduled.expire("the run has not ended in time.");
        }
      } catch (ExecutionException e) {
        throw e.getCause() instanceof LaunchException cause
            ? cause
            : new LaunchException("cannot run the job", e);
      }
    }
  }
}
