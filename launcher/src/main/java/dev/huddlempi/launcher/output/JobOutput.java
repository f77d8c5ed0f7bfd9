package dev.huddlempi.launcher.output;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.ExitStatus;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.protocol.WriteOrderLog;
import dev.huddlempi.launcher.rank.LoggedStream;
import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** The two pipes of a rank that is about to start. */
  public final class Connection {
    private final OutputMerger.Pipe out;
    private final OutputMerger.Pipe err;
    private final String description;

    private Connection(OutputMerger.Pipe out, OutputMerger.Pipe err, String description) {
      this.out = out;
      this.err = err;
      this.description = description;
    }

    public void prepare(ProcessBuilder builder) {
      builder.redirectErrorStream(format.merged());
      builder.environment().put(LoggedStream.VARIABLE, description);
    }

    public void attach(Process process) {
      // A program may spawn jobs without end.
      for (var earlier = pumps.iterator(); earlier.hasNext(); ) {
        if (!earlier.next().isAlive()) {
          earlier.remove();
        }
      }
      for (OutputPump pump :
          List.of(
              new OutputPump(process, process.getInputStream(), out),
              new OutputPump(process, process.getErrorStream(), err))) {
        pumps.add(pump);
        pump.start();
      }
    }
  }

  /** For the rank of this job that starts next. A rank that has input may also prompt for it. */
  public Connection connect(RunningJob crew, boolean hasInput) throws IOException, LaunchException {
    if (merger == null || logFile == null) {
      // The first job's directory outlasts those of the jobs that it spawns.
      logFile = crew.directory().path().resolve(WriteOrderLog.FILE_NAME);
      merger = new OutputMerger(WriteOrderLog.create(logFile));
      merger.start();
    }
    int out = nextPipe;
    int err = out + 1;
    nextPipe = (out + 2) & WriteOrderLog.FIELD_MAX;
    return new Connection(
        merger.open(out, writers(crew, "stdout", stdout, format.stdoutFile(), hasInput)),
        merger.open(
            err,
            writers(crew, "stderr", stderr, format.merged() ? "" : format.stderrFile(), hasInput)),
        LoggedStream.describe(out, format.merged() ? out : err, logFile));
  }

  private List<LineSink.Writer> writers(
      RunningJob crew, String stream, LineSink own, String filePattern, boolean hasInput)
      throws LaunchException {
    int job = crew.number() + 1;
    int rank = crew.ranks().size();
    List<LineSink> sinks = new ArrayList<>();
    if (!filePattern.isEmpty()) {
      sinks.add(file(OutputFormat.expand(filePattern, job, rank, stream)));
    }
    if (filePattern.isEmpty() || !format.filesOnly()) {
      sinks.add(own);
    }
    String tag = OutputFormat.expand(format.tag(), job, rank, stream);
    List<LineSink.Writer> writers = new ArrayList<>();
    for (LineSink sink : sinks) {
      writers.add(sink.new Writer(tag, format.timestamps(), hasInput));
    }
    return writers;
  }

  /** Ranks whose patterns give one name share that file. */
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

  /** Passes on what has arrived, and closes the files. */
  public void close() {
    if (merger != null) {
      merger.close();
    }
    for (LineSink file : files.values()) {
      file.close();
    }
  }

  /** Once closed, makes a failure of a job whose output was lost. */
  public JobResult review(JobResult verdict) {
    List<LineSink> sinks = new ArrayList<>(List.of(stdout, stderr));
    sinks.addAll(files.values());
    for (LineSink sink : sinks) {
      String loss = sink.loss();
      if (loss != null) {
        return new JobResult(
            verdict.status() == 0 ? ExitStatus.FAILURE : verdict.status(),
            (verdict.message() + System.lineSeparator() + loss).strip(),
            verdict.deadlock(),
            verdict.cycle());
      }
    }
    return verdict;
  }

  /** Adds the launcher's own words to standard error. */
  public void report(String message) throws InterruptedException {
    byte[] line = (message + System.lineSeparator()).getBytes(Charset.defaultCharset());
    requireNonNull(merger)
        .open(nextPipe + 1, List.of(stderr.new Writer("", false, false)))
        .receive(line, line.length);
  }
}
