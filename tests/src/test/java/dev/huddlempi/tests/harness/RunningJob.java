package dev.huddlempi.tests.harness;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.OS;

/**
 * A launcher at work. Closing it ends whatever still runs. A job's directory is named after its
 * launcher's process id and appears in its ranks' command lines, which tells them from other jobs'.
 */
public final class RunningJob implements AutoCloseable {
  /** For ranks to notice that their launcher has been killed. */
  private static final Duration TIDYING = Duration.ofSeconds(10);

  private final Path stdout = Files.createTempFile("job-", ".out");
  private final Path stderr = Files.createTempFile("job-", ".err");
  private final Path ownParent = Path.of(stdout + ".jobs");
  private final Process launcher;
  private final Instant deadline;
  private final String jobName;
  private final List<String> parents;

  RunningJob(ProcessBuilder command, Duration timeLimit) throws IOException {
    if (OS.WINDOWS.isCurrentOs()) {
      // Here the process is cmd.exe and not the launcher, so the job gets a parent of its own.
      command.environment().put("TMPDIR", Files.createDirectory(ownParent).toString());
    }
    launcher = command.redirectOutput(stdout.toFile()).redirectError(stderr.toFile()).start();
    deadline = Instant.now().plus(timeLimit);
    jobName = OS.WINDOWS.isCurrentOs() ? "huddle-" : "huddle-" + launcher.pid() + "-";
    String temporary = command.environment().getOrDefault("TMPDIR", "/tmp");
    parents =
        OS.WINDOWS.isCurrentOs() ? List.of(temporary) : List.of("/dev/shm", "/tmp", temporary);
  }

  public ProcessHandle launcher() {
    return launcher.toHandle();
  }

  /** Writes the bytes in the background, then ends the input. */
  public void finishInput(byte[] bytes) {
    Thread feeder =
        new Thread(
            () -> {
              try (OutputStream input = launcher.getOutputStream()) {
                input.write(bytes);
              } catch (IOException e) {
                // A job need not read all its input.
              }
            });
    feeder.setDaemon(true);
    feeder.start();
  }

  /** Waits until the standard output so far is as wanted, and returns it. */
  public String awaitOutput(Predicate<String> wanted) {
    return awaitText(stdout, wanted);
  }

  /** The same for standard error. */
  public void awaitErrors(Predicate<String> wanted) {
    awaitText(stderr, wanted);
  }

  private String awaitText(Path stream, Predicate<String> wanted) {
    waitUntil(() -> !launcher.isAlive() || wanted.test(read(stream)), deadline);
    String output = read(stream);
    assertThat(output).as("output of %s", outcome(-1)).matches(wanted);
    return output;
  }

  /** Waits for the launcher's end, and checks that the job has left no process and no file. */
  public Outcome await() {
    if (!waitUntil(() -> !launcher.isAlive(), deadline)) {
      throw new AssertionError("The time limit passed for " + outcome(-1));
    }
    Outcome outcome = outcome(launcher.exitValue());
    boolean killed = outcome.status() == 128 + 9;
    if (killed) {
      waitUntil(() -> ranks().isEmpty() && directories().isEmpty(), Instant.now().plus(TIDYING));
    }
    assertThat(ranks()).as("ranks left by %s", outcome).isEmpty();
    assertThat(directories()).as("files left by %s", outcome).isEmpty();
    return outcome;
  }

  /** The job's living ranks, in no order. */
  public List<ProcessHandle> ranks() {
    return ProcessHandle.allProcesses()
        .filter(process -> process.info().commandLine().orElse("").contains("/" + jobName))
        .toList();
  }

  /** The job's directory, while it exists. */
  public List<Path> directories() {
    return parents.stream()
        .distinct()
        .map(parent -> new File(parent).listFiles((in, name) -> name.startsWith(jobName)))
        .filter(Objects::nonNull)
        .flatMap(Stream::of)
        .map(File::toPath)
        .toList();
  }

  /** Whether the condition came true in time. */
  public static boolean waitUntil(BooleanSupplier condition, Instant deadline) {
    try {
      while (!condition.getAsBoolean()) {
        if (Instant.now().isAfter(deadline)) {
          return false;
        }
        Thread.sleep(10);
      }
      return true;
    } catch (InterruptedException e) {
      throw new AssertionError("The test was interrupted", e);
    }
  }

  private Outcome outcome(int status) {
    return new Outcome(status, read(stdout), read(stderr));
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    if (launcher.isAlive()) {
      launcher.destroy();
      waitUntil(() -> !launcher.isAlive(), Instant.now().plus(TIDYING));
      launcher.destroyForcibly();
    }
    ranks().forEach(ProcessHandle::destroyForcibly);
    stdout.toFile().delete();
    stderr.toFile().delete();
    ownParent.toFile().delete();
  }
}
