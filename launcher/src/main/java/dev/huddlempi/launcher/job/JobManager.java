package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.jvm.RankCommand;
import dev.huddlempi.launcher.output.JobOutput;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.process.InputTee;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.process.ThreadRank;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Starts and ends the jobs of one launcher: the initial job, and those spawned from it. The initial
 * job keeps its files to the end, because the others' class paths may lead there.
 */
final class JobManager {
  /** Stops a program that spawns itself without end, before it exhausts the machine. */
  private static final int MAX_RANKS_AT_ONCE = 2 * SegmentDescriptor.MAX_RANKS;

  private final JobOutput output;
  private final JobSpec spec;
  private final List<Path> directories;
  private final List<RunningJob> jobs = new ArrayList<>();
  private int started;
  private volatile boolean closed;

  /** Each job's directory is added to {@code directories}. */
  JobManager(JobSpec spec, JobOutput output, List<Path> directories) {
    this.spec = spec;
    this.directories = directories;
    this.output = output;
  }

  /** The jobs that have not been ended, the initial one first. */
  synchronized List<RunningJob> jobs() {
    return List.copyOf(jobs);
  }

  synchronized RunningJob start(List<Program> programs)
      throws LaunchException, IOException, InterruptedException {
    checkOpen();
    long size = Program.ranksOf(programs);
    Job.checkRanks(size);
    int present = RunningJob.ranksOf(jobs).size();
    if (present + size > MAX_RANKS_AT_ONCE) {
      String limit = "a launcher runs up to " + MAX_RANKS_AT_ONCE + " at a time";
      throw new LaunchException("cannot add " + size + " ranks to " + present + ": " + limit);
    }
    RunningJob job = RunningJob.create(started++, (int) size, jobs.isEmpty() ? null : jobs.get(0));
    jobs.add(job);
    Path directory = job.directory().path();
    directories.add(directory);
    try {
      startRanks(job, job.number() == 0 ? spec.extension().prepare(directory, programs) : programs);
      return job;
    } catch (IOException | LaunchException e) {
      end(job);
      throw e;
    }
  }

  private void startRanks(RunningJob job, List<Program> programs)
      throws LaunchException, IOException, InterruptedException {
    Debugging debugging = job.number() == 0 ? spec.debugging() : Debugging.OFF;
    int stdinRank = job.number() == 0 ? spec.streams().stdinRank() : JobStreams.NO_RANK;
    int size = job.segment().descriptor().ranks();
    Path directory = job.directory().path();
    for (int appNumber = 0; appNumber < programs.size(); appNumber++) {
      Program program = programs.get(appNumber);
      RankCommand command = new RankCommand(program, appNumber, job.segment());
      for (int i = 0; i < program.ranks(); i++) {
        checkOpen();
        int number = job.ranks().size();
        JobOutput.RankPipes pipes =
            output.open(directory, job.number() + 1, number, number == Math.max(0, stdinRank));
        Process process;
        if (debugging.asThreads()) {
          process = ThreadRank.start(program, number, directory);
        } else {
          ProcessBuilder builder = command.forRank(number, size, debugging);
          output.prepare(pipes, builder);
          process =
              builder.redirectInput(number == stdinRank ? Redirect.INHERIT : Redirect.PIPE).start();
        }
        RunningRank rank =
            new RunningRank(job.directory(), job.segment(), number, program, process);
        job.ranks().add(rank);
        output.attach(pipes, process);
        if (stdinRank != JobStreams.EVERY_RANK) {
          process.getOutputStream().close();
        }
        // One JVM tries the options first, so that a mistake in them is shown once.
        if (i == 0 && !debugging.asThreads() && command.mayBeRefused() && rank.failsToStart()) {
          return;
        }
      }
    }
    if (stdinRank == JobStreams.EVERY_RANK) {
      new InputTee(job.ranks()).start();
    }
  }

  private void checkOpen() throws IOException {
    if (closed) {
      throw new IOException("the launcher is shutting down");
    }
  }

  synchronized void end(RunningJob job) {
    if (jobs.remove(job)) {
      RunningJob.terminate(List.of(job));
    }
  }

  /** Ends every job, even one that is starting, and lets no other start. */
  void close() {
    closed = true;
    synchronized (this) {
      RunningJob.terminate(jobs);
      jobs.clear();
    }
  }
}
