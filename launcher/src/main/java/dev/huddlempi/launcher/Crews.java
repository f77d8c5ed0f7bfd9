package dev.huddlempi.launcher;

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
final class Crews {
  /** Stops a program that spawns itself without end before the machine does. */
  private static final int MAX_RANKS_AT_ONCE = 2 * SegmentDescriptor.MAX_RANKS;

  private final LineSink stdout;
  private final LineSink stderr;
  private final JobSpec spec;
  private final List<Path> directories;
  private final List<Crew> current = new ArrayList<>();
  private final List<Rank> everyRank = new ArrayList<>();
  private int started;
  private volatile boolean closed;

  /** Each job's directory is added to the list. */
  Crews(JobSpec spec, LineSink stdout, LineSink stderr, List<Path> directories) {
    this.spec = spec;
    this.directories = directories;
    this.stdout = stdout;
    this.stderr = stderr;
  }

  synchronized List<Crew> current() {
    return List.copyOf(current);
  }

  synchronized Crew start(List<Program> programs, Redirect stdin)
      throws LaunchException, IOException, InterruptedException {
    checkOpen();
    long size = Program.ranksOf(programs);
    Job.checkRanks(size);
    int present = 0;
    for (Crew crew : current) {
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
    Crew crew = Crew.prepare(started++, (int) size, current.isEmpty() ? null : current.get(0));
    current.add(crew);
    directories.add(crew.directory().path());
    try {
      startRanks(
          crew,
          crew.number() == 0
              ? spec.companion().prepare(crew.directory().path(), programs)
              : programs,
          stdin);
      return crew;
    } catch (IOException e) {
      end(crew);
      throw e;
    }
  }

  private void startRanks(Crew crew, List<Program> programs, Redirect stdin)
      throws IOException, InterruptedException {
    Debugging debugging = crew.number() == 0 ? spec.debugging() : Debugging.OFF;
    int size = crew.segment().descriptor().ranks();
    for (int index = 0; index < programs.size(); index++) {
      Program program = programs.get(index);
      RankCommand command = new RankCommand(program, index, crew);
      for (int i = 0; i < program.ranks(); i++) {
        checkOpen();
        int number = crew.ranks().size();
        if (debugging.asThreads()) {
          enlist(crew, program, ThreadRank.start(program, number, crew.directory().path()));
          continue;
        }
        ProcessBuilder builder = command.forRank(number, size, debugging);
        builder.environment().put(RankProcess.PROGRAM_VARIABLE, Integer.toString(index));
        OtherExecutable.substitute(builder, program, crew.directory().path(), number);
        if (number == 0) {
          builder.redirectInput(stdin);
        }
        Rank rank = enlist(crew, program, builder.start());
        // One JVM tries the options first, so that a mistake in them is shown once.
        if (i == 0 && command.mayBeRefused() && rank.failsToStart(crew.directory().roster())) {
          return;
        }
      }
    }
  }

  private Rank enlist(Crew crew, Program program, Process process) throws IOException {
    Rank rank =
        Rank.attend(
            crew.ranks().size(),
            program,
            process,
            writer(crew, stdout, "stdout"),
            writer(crew, stderr, "stderr"));
    crew.ranks().add(rank);
    everyRank.add(rank);
    return rank;
  }

  /** For the rank that starts next. The tag is Open MPI's, in which jobs count from 1. */
  private LineSink.Writer writer(Crew crew, LineSink sink, String stream) {
    return sink
    .new Writer(
        spec.streams().tagged()
            ? "[" + (crew.number() + 1) + "," + crew.ranks().size() + "]<" + stream + ">: "
            : "");
  }

  private void checkOpen() throws IOException {
    if (closed) {
      throw new IOException("the launcher is shutting down");
    }
  }

  synchronized void end(Crew crew) {
    if (current.remove(crew)) {
      Crew.end(List.of(crew));
    }
  }

  /** Ends every job, even one that is starting, and lets no other start. */
  void close() {
    closed = true;
    synchronized (this) {
      Crew.end(current);
      current.clear();
    }
  }

  /** Once closed, waits for the last output. */
  void drain() throws InterruptedException {
    for (Rank rank : everyRank) {
      rank.drain();
    }
  }
}
