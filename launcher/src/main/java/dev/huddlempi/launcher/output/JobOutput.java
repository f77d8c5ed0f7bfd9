package dev.huddlempi.launcher.output;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.Encodings;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import dev.huddlempi.launcher.protocol.WriteOrderLog;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Connects the output of a launcher's ranks, in all its jobs, to its own streams and to files. */
public final class JobOutput {
  private final OutputFormat format;
  private final LineSink stdout;
  private final LineSink stderr;
  private final Map<String, LineSink> files = new LinkedHashMap<>();
  private final List<OutputPump> pumps = new ArrayList<>();
  private @Nullable Path logFile;
  private @Nullable OutputMerger merger;
  private int nextPipe;

  public JobOutput(JobStreams streams) {
    format = streams.format();
    stdout = new LineSink("standard output", streams.stdout());
    stderr = new LineSink("standard error", streams.stderr());
  }

  /** The two pipes of a rank that is about to start, and their description for that rank. */
  public record RankPipes(OutputMerger.Pipe out, OutputMerger.Pipe err, String variable) {}

  public void prepare(RankPipes pipes, ProcessBuilder builder) {
    builder.redirectErrorStream(format.merged());
    builder.environment().put(RankEnvironment.OUTPUT_VARIABLE, pipes.variable);
  }

  public void attach(RankPipes pipes, Process process) {
    // Pumps that have ended are dropped, since a program may spawn any number of jobs.
    for (var earlier = pumps.iterator(); earlier.hasNext(); ) {
      if (!earlier.next().isAlive()) {
        earlier.remove();
      }
    }
    startPump(new OutputPump(process, process.getInputStream(), pipes.out));
    startPump(new OutputPump(process, process.getErrorStream(), pipes.err));
  }

  private void startPump(OutputPump pump) {
    pumps.add(pump);
    pump.start();
  }

  /**
   * Opens the pipes of one rank.
   *
   * @param job the job's number in tags and file names, from 1
   * @param mayPrompt whether the rank has input, so that its unfinished lines may be prompts
   */
  public RankPipes open(Path jobDirectory, int job, int rank, boolean mayPrompt)
      throws IOException, LaunchException {
    if (merger == null) {
      // The initial job's directory outlasts those of the jobs that it spawns.
      logFile = jobDirectory.resolve(WriteOrderLog.FILE_NAME);
      merger = new OutputMerger(WriteOrderLog.create(logFile));
      merger.start();
    }
    int out = nextPipe;
    int err = out + 1;
    nextPipe = (out + 2) & WriteOrderLog.FIELD_MAX;
    String errFile = format.merged() ? "" : format.stderrFile();
    return new RankPipes(
        merger.open(out, writers(job, rank, "stdout", stdout, format.stdoutFile(), mayPrompt)),
        merger.open(err, writers(job, rank, "stderr", stderr, errFile, mayPrompt)),
        out + " " + (format.merged() ? out : err) + " " + logFile);
  }

  private List<LineSink.Writer> writers(
      int job, int rank, String stream, LineSink console, String filePattern, boolean mayPrompt)
      throws LaunchException {
    String tag = OutputFormat.expand(format.tag(), job, rank, stream);
    List<LineSink.Writer> writers = new ArrayList<>();
    if (!filePattern.isEmpty()) {
      LineSink file = file(OutputFormat.expand(filePattern, job, rank, stream));
      writers.add(file.new Writer(tag, format.timestamps(), mayPrompt));
    }
    if (filePattern.isEmpty() || !format.filesOnly()) {
      writers.add(console.new Writer(tag, format.timestamps(), mayPrompt));
    }
    return writers;
  }

  /** Ranks whose patterns give the same name share that file. */
  private LineSink file(String name) throws LaunchException {
    LineSink sink = files.get(name);
    if (sink == null) {
      File file = new File(name).getAbsoluteFile();
      file.getParentFile().mkdirs();
      try {
        sink = new LineSink(name, new FileOutputStream(file));
      } catch (IOException e) {
        throw new LaunchException("cannot write the ranks' output to " + name, e);
      }
      files.put(name, sink);
    }
    return sink;
  }

  /** Once the ranks have ended, waits for their last output. */
  public void drain() throws InterruptedException {
    for (OutputPump pump : pumps) {
      pump.drain();
    }
  }

  /** Writes out what has arrived, and closes the files. */
  public void close() {
    if (merger != null) {
      merger.close();
    }
    for (LineSink file : files.values()) {
      file.close();
    }
  }

  /** After {@link #close}, turns the result into a failure if any output could not be written. */
  public JobResult failIfOutputWasLost(JobResult result) {
    List<LineSink> sinks = new ArrayList<>(List.of(stdout, stderr));
    sinks.addAll(files.values());
    for (LineSink sink : sinks) {
      String error = sink.writeError();
      if (error != null) {
        return result.withNote(result.status() == 0 ? ExitStatus.FAILURE : result.status(), error);
      }
    }
    return result;
  }

  /** Prints a message of the launcher's to standard error, without splitting a rank's line. */
  public void report(String message) throws InterruptedException {
    byte[] line = (message + System.lineSeparator()).getBytes(Encodings.of(Encodings.STDERR));
    Objects.requireNonNull(merger)
        .open(nextPipe + 1, List.of(stderr.new Writer("", false, false)))
        .receive(line, line.length);
  }
}
