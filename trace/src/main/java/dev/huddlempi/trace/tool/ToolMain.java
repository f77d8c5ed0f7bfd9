package dev.huddlempi.trace.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.protocol.ObjectFiles;
import dev.huddlempi.trace.format.Journal;
import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The main class of the tool JVM. Its arguments are a task, a journal, and the task's own. */
public final class ToolMain {
  private static final String STANDARD_OUTPUT = "-";

  private interface Report {
    void write(Journal journal, OutputStream out) throws IOException, LaunchException;
  }

  private ToolMain() {}

  public static void main(String[] args) throws InterruptedException {
    int status = 1;
    try {
      run(Journal.open(Path.of(args[1])), args);
      status = 0;
    } catch (LaunchException e) {
      System.err.println("huddle: " + e.getMessage());
    } catch (IOException | UncheckedIOException e) {
      System.err.println("huddle: trace " + args[0] + " " + args[1] + ": " + e);
    }
    Runtime.getRuntime().halt(status);
  }

  private static void run(Journal journal, String[] args)
      throws IOException, LaunchException, InterruptedException {
    switch (args[0]) {
      case "record" ->
          new JournalWriter(journal, Path.of(args[2]), new SourceLines(Path.of(args[3]))).run();
      case "replay" -> ReplayPlanWriter.run(journal);
      case "summary" -> write(journal, Summary::write, STANDARD_OUTPUT);
      case "totals" -> ObjectFiles.write(Path.of(args[2]), Profile.of(journal).totals());
      case "view" -> write(journal, TimelinePage::write, args[2]);
      default -> write(journal, ChromeTrace::write, args[2]);
    }
  }

  private static void write(Journal journal, Report report, String file)
      throws IOException, LaunchException {
    boolean toFile = !file.equals(STANDARD_OUTPUT);
    JournalReader.checkQueue(journal);
    journal.checkNotPartOfJournal(Path.of(file));
    try (OutputStream out =
        new BufferedOutputStream(
            toFile
                ? Files.newOutputStream(Path.of(file))
                : new FileOutputStream(FileDescriptor.out))) {
      report.write(journal, out);
    }
    if (toFile) {
      System.out.println(file);
    }
  }

  /** Tells the launcher that the job can start. */
  static void signalReady(String line) {
    System.out.writeBytes((line + "\n").getBytes(UTF_8));
    System.out.flush();
  }

  /** Keeps this JVM alive until its work is done, since Ctrl-C reaches it as well as the ranks. */
  static void delayShutdown() {
    Thread main = Thread.currentThread();
    Runtime.getRuntime()
        .addShutdownHook(
            new Thread(
                () -> {
                  try {
                    main.join();
                  } catch (InterruptedException e) {
                    Thread.currentThread().interrupt();
                  }
                }));
  }
}
