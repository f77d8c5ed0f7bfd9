package dev.huddlempi.trace;

import dev.huddlempi.launcher.JobResult;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.trace.format.JobEnd;
import dev.huddlempi.trace.format.Journal;
import dev.huddlempi.trace.format.ReplayPlan;
import dev.huddlempi.trace.format.TraceRing;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records a job, replays it, or both. Each of the two needs a {@link ToolJvm}, which prints a line
 * when it is ready. It finishes when its input closes, and so also when the launcher is killed.
 */
public final class TracedJob implements JobExtension {
  private static final String WRITE_FAILED = "the journal could not be written to its end";

  private final Path lib;
  private final @Nullable Journal recorded;
  private final @Nullable Journal replayed;
  private final Path sources;
  private long origin;
  private @Nullable Process journalWriter;
  private @Nullable Process planWriter;

  /** {@code lib} holds Huddle's jars. Source files are looked for in {@code sources} first. */
  public TracedJob(Path lib, @Nullable Journal recorded, @Nullable Journal replayed, Path sources) {
    this.lib = lib;
    this.recorded = recorded;
    this.replayed = replayed;
    this.sources = sources;
  }

  @Override
  public synchronized List<Program> prepare(Path directory, List<Program> programs)
      throws IOException, LaunchException {
    List<String> options = new ArrayList<>();
    if (replayed != null) {
      planWriter = ToolJvm.command(lib, "replay", replayed.directory()).start();
      options.add("-D" + ReplayPlan.DIRECTORY_PROPERTY + "=" + awaitReady(planWriter, "replayed"));
    }
    if (recorded != null) {
      origin = System.nanoTime();
      options.add("-D" + TraceRing.ORIGIN_PROPERTY + "=" + origin);
      try {
        recorded.create();
      } catch (IOException e) {
        throw new LaunchException("--trace: cannot begin a journal in " + recorded.directory(), e);
      }
      journalWriter =
          ToolJvm.command(lib, "record", recorded.directory(), directory, sources).start();
    }
    Program.Code own = programs.get(0).code();
    Program program =
        ApiInstrumenter.instrument(programs.get(0), lib, directory.resolve("traced.jar"));
    List<Path> path = program.code().classPath();
    var code = new Program.Code(own.mainClass(), path, CallSiteInstrumenter.instrument(own));
    if (journalWriter != null) {
      awaitReady(journalWriter, "traced");
    }
    return List.of(program.withCode(code).withJvmOptions(options));
  }

  private static String awaitReady(Process tool, String purpose)
      throws IOException, LaunchException {
    String line = tool.inputReader(StandardCharsets.UTF_8).readLine();
    if (line == null) {
      throw new LaunchException("the job cannot be " + purpose);
    }
    return line;
  }

  /** Ends the job if the journal's writer has died: the ranks would block on their full rings. */
  @Override
  public synchronized Optional<String> failure() {
    return journalWriter == null || journalWriter.isAlive()
        ? Optional.empty()
        : Optional.of(WRITE_FAILED);
  }

  @Override
  public synchronized JobResult afterEnd(JobResult verdict) {
    if (journalWriter == null) {
      return verdict;
    }
    try (ObjectOutputStream input = new ObjectOutputStream(journalWriter.getOutputStream())) {
      long nanos = System.nanoTime() - origin;
      List<Integer> cycle = List.copyOf(verdict.cycle());
      input.writeObject(new JobEnd(nanos, verdict.status(), verdict.message(), cycle));
    } catch (IOException ended) {
      // The writer has already exited, and its status is checked below.
    }
    return finish(journalWriter) == 0 || verdict.status() != 0
        ? verdict
        : new JobResult(1, "huddle: " + WRITE_FAILED);
  }

  @Override
  public synchronized void close() {
    for (Process tool : new Process[] {journalWriter, planWriter}) {
      if (tool != null) {
        finish(tool);
      }
    }
  }

  private static int finish(Process tool) {
    try {
      tool.getOutputStream().close();
    } catch (IOException ended) {
      // The tool has already exited.
    }
    return tool.onExit().join().exitValue();
  }
}
