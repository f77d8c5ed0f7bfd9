package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.OtherExecutable;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.jvm.RankCommand;
import dev.huddlempi.launcher.output.InputTee;
import dev.huddlempi.launcher.output.JobOutput;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.process.ThreadRank;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * The job that a launcher was given, and those spawned from it. The first keeps its files to the
 * end, because the others' class paths may lead there.
 */
public final class JobManager {
  /** Stops a program that spawns itself without end before the machine does. */
  private static final int MAX_RANKS_AT_ONCE = 2 * SegmentDescriptor.MAX_RANKS;

  private final JobOutput output;
  private final JobSpec spec;
  private final List<Path> directories;
  private final List<RunningJob> current = new ArrayList<>();
  private int started;
  private volatile boolean closed;

  /** Each job's directory is added to the list. */
  JobManager(JobSpec spec, JobOutput output, List<Path> directories) {
    this.spec = spec;
    this.directories = directories;
    this.output = output;
  }

  public synchronized List<RunningJob> current() {
    return List.copyOf(current);
  }

  synchronized RunningJob start(List<Program> programs)
      throws LaunchException, IOException, InterruptedException {
    checkOpen();
    long size = Program.ranksOf(programs);
    Job.checkRanks(size);
    int present = 0;
    for (RunningJob crew : current) {
      present += crew.ranks().size();
    }
    if (present + size > MAX_RANKS_AT_ONCE) {
      throw new LaunchException(
          "cannot add "
              + size
              + " ranks to "
              + present
              + ": a launcher runs up to "
              + MAX_RANKS_AT_ONCE
              + " at a time");
    }
    RunningJob crew =
        RunningJob.prepare(started++, (int) size, current.isEmpty() ? null : current.get(0));
    current.add(crew);
    directories.add(crew.directory().path());
    try {
      startRanks(
          crew,
          crew.number() == 0
              ? spec.extension().prepare(crew.directory().path(), programs)
              : programs);
      return crew;
    } catch (IOException | LaunchException e) {
      end(crew);
      throw e;
    }
  }

  private void startRanks(RunningJob crew, List<Program> programs)
      throws LaunchException, IOException, InterruptedException {
    Debugging debugging = crew.number() == 0 ? spec.debugging() : Debugging.OFF;
    int reader = crew.number() == 0 ? spec.streams().stdinRank() : JobStreams.NO_RANK;
    int size = crew.segment().descriptor().ranks();
    for (int index = 0; index < programs.size(); index++) {
      Program program = programs.get(index);
      RankCommand command = new RankCommand(program, index, crew);
      for (int i = 0; i < program.ranks(); i++) {
        checkOpen();
        int number = crew.ranks().size();
        JobOutput.Connection connection = output.connect(crew, number == Math.max(0, reader));
        if (debugging.asThreads()) {
          enlist(
              crew,
              program,
              ThreadRank.start(program, number, crew.directory().path()),
              connection);
          continue;
        }
        ProcessBuilder builder = command.forRank(number, size, debugging);
        builder.environment().put(RankProcess.PROGRAM_VARIABLE, Integer.toString(index));
        OtherExecutable.substitute(builder, program, crew.directory().path(), number);
        connection.prepare(builder);
        if (number == reader) {
          builder.redirectInput(Redirect.INHERIT);
        }
        RunningRank rank = enlist(crew, program, builder.start(), connection);
        if (reader != JobStreams.EVERY_RANK) {
          rank.process().getOutputStream().close();
        }
        // One JVM tries the options first, so that a mistake in them is shown once.
        if (i == 0 && command.mayBeRefused() && rank.failsToStart(crew.directory().roster())) {
          return;
        }
      }
    }
    if (reader == JobStreams.EVERY_RANK) {
      new InputTee(crew.ranks()).start();
    }
  }

  private static RunningRank enlist(
      RunningJob crew, Program program, Process process, JobOutput.Connection connection) {
    RunningRank rank = new RunningRank(crew.ranks().size(), program, process);
    crew.ranks().add(rank);
    connection.attach(process);
    return rank;
  }

  /** Adds the launcher's own words to standard error, while the ranks run. */
  public void tell(String message) throws InterruptedException {
    output.report(message);
  }

  private void checkOpen() throws IOException {
    if (closed) {
      throw new IOException("the launcher is shutting down");
    }
  }

  synchronized void end(RunningJob crew) {
    if (current.remove(crew)) {
      RunningJob.end(List.of(crew));
    }
  }

  /** Ends every job, even one that is starting, and lets no other start. */
  void close() {
    closed = true;
    synchronized (this) {
      RunningJob.end(current);
      current.clear();
    }
  }
}
