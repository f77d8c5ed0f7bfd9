package dev.huddlempi.trace;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.trace.format.CallCount;
import dev.huddlempi.trace.format.CountsFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Has a job's ranks count their calls, and keeps the job's result. It can serve one job after
 * another, and jobs that run their program many times.
 */
public final class CountedJob implements JobExtension {
  private final Path lib;
  private @Nullable CountsFile file;
  private List<Map<String, CallCount>> firstRun = List.of();
  private List<Map<String, CallCount>> lastRun = List.of();
  private @Nullable JobResult result;

  /** {@code lib} holds Huddle's jars. */
  public CountedJob(Path lib) {
    this.lib = lib;
  }

  @Override
  public synchronized List<Program> prepare(Path directory, List<Program> programs)
      throws IOException {
    result = null;
    if (programs.stream().anyMatch(program -> program.code().mainClass().isEmpty())) {
      // A script may give its JVM a class path without the instrumented API.
      return programs;
    }
    file = CountsFile.create(directory, (int) Program.ranksOf(programs));
    List<Program> counted = new ArrayList<>();
    for (Program program : programs) {
      Path jar = directory.resolve("counted-" + counted.size() + ".jar");
      counted.add(ApiInstrumenter.instrument(program, lib, jar));
    }
    return counted;
  }

  /** Takes the counts of the run that has just ended, so that the next run starts from 0. */
  public synchronized void endRun() {
    if (file != null) {
      lastRun = file.drain();
      firstRun = firstRun.isEmpty() ? lastRun : firstRun;
    }
  }

  @Override
  public synchronized JobResult afterEnd(JobResult ended) {
    result = ended;
    return ended;
  }

  /** Lets go of the mapping, since not every system can delete a mapped file. */
  @Override
  public synchronized void close() {
    endRun();
    file = null;
  }

  /** Each rank's counts by name, or an empty list if no run has been counted. */
  public synchronized List<Map<String, CallCount>> firstRun() {
    return firstRun;
  }

  public synchronized List<Map<String, CallCount>> lastRun() {
    return lastRun;
  }

  /** The result of the latest job. Empty if that was stopped before it had one. */
  public synchronized Optional<JobResult> result() {
    return Optional.ofNullable(result);
  }
}
