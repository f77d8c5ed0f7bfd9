package dev.huddlempi.trace;

import dev.huddlempi.launcher.Companion;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Program;
import dev.huddlempi.launcher.Verdict;
import dev.huddlempi.trace.rank.Recorder;
import dev.huddlempi.transport.protocol.Tracing;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Has a job recorded, or replayed, or both. Each takes a {@link ToolJvm}, which prints a line when
 * it is ready, and ends its work when its input does: so also if the launcher is killed.
 */
public final class TracedJob implements Companion {
  private static final String UNWRITTEN = "the journal could not be written to its end";

  private final Path lib;
  private @Nullable Journal recorded;
  private @Nullable Journal replayed;
  private Path sources = Path.of("");
  private @Nullable Process scribe;
  private @Nullable Process prompter;

  /** {@code lib} holds Huddle's jars. */
  public TracedJob(Path lib) {
    this.lib = lib;
  }

  /** {@code sourceDirectory} is where the text of the program's lines is looked for first. */
  public void record(Journal journal, boolean overwrite, Path sourceDirectory)
      throws LaunchException {
    journal.checkFree(overwrite);
    recorded = journal;
    sources = sourceDirectory;
  }

  public void replay(Journal journal) {
    replayed = journal;
  }

  @Override
  public synchronized List<Program> prepare(Path directory, List<Program> programs)
      throws IOException, LaunchException {
    List<String> options = new ArrayList<>(List.of("-D" + Tracing.PROPERTY + "=true"));
    if (replayed != null) {
      prompter = ToolJvm.command(lib, "prompt", replayed.directory().toString()).start();
      options.add("-D" + Recorder.SCRIPTS_PROPERTY + "=" + awaitReady(prompter, "replayed"));
    }
    if (recorded != null) {
      String origin = Long.toString(System.nanoTime());
      options.add("-D" + Recorder.ORIGIN_PROPERTY + "=" + origin);
      try {
        recorded.create();
      } catch (IOException e) {
        throw new LaunchException("--trace: cannot begin a journal in " + recorded.directory(), e);
      }
      scribe =
          ToolJvm.command(
                  lib,
                  "record",
                  recorded.directory().toString(),
                  directory.toString(),
                  origin,
                  sources.toString())
              .start();
    }
    Program program = programs.get(0);
    List<Path> path =
        Weaver.weave(program.code().classPath(), lib, directory.resolve("traced.jar"));
    Program.Code code =
        new Program.Code(program.code().mainClass(), path, LineMarker.mark(program.code()));
    if (scribe != null) {
      awaitReady(scribe, "traced");
    }
    return List.of(program.withCode(code).withJvmOptions(options));
  }

  private static String awaitReady(Process tool, String purpose)
      throws IOException, LaunchException {
    BufferedReader output = tool.inputReader(StandardCharsets.UTF_8);
    String line = output.readLine();
    if (line == null) {
      throw new LaunchException("the job cannot be " + purpose);
    }
    return line;
  }

  /** The ranks would wait for good once their rings are full. */
  @Override
  public synchronized Optional<String> trouble() {
    return scribe == null || scribe.isAlive() ? Optional.empty() : Optional.of(UNWRITTEN);
  }

  @Override
  public synchronized Verdict hear(Verdict verdict) {
    if (scribe == null) {
      return verdict;
    }
    try (ObjectOutputStream input = new ObjectOutputStream(scribe.getOutputStream())) {
      input.writeInt(verdict.status());
      input.writeObject(verdict.message());
      input.writeObject(verdict.cycle().stream().mapToInt(Integer::intValue).toArray());
    } catch (IOException ended) {
      // Its status tells.
    }
    return finish(scribe) == 0 || verdict.status() != 0
        ? verdict
        : new Verdict(1, "huddle: " + UNWRITTEN);
  }

  @Override
  public synchronized void close() {
    for (Process tool : new Process[] {scribe, prompter}) {
      if (tool != null) {
        finish(tool);
      }
    }
  }

  private static int finish(Process tool) {
    try {
      tool.getOutputStream().close();
    } catch (IOException ended) {
      // It needs no telling then.
    }
    return tool.onExit().join().exitValue();
  }
}
