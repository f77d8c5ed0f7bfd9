package dev.huddlempi.trace.report;

import com.google.gson.GsonBuilder;
import dev.huddlempi.launcher.LaunchException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** The file of a report. It is absent while the job runs, and then appears whole. */
public final class ReportFile {
  private final Path file;
  private final Path draft;

  /** Checks that the file can be written, and deletes an earlier run's. */
  public ReportFile(Path file) throws LaunchException {
    this.file = file;
    draft = file.resolveSibling(".huddle-report-" + ProcessHandle.current().pid());
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      // With the report's name left out by mistake, the program's would be taken for it.
      refuseIf(
          file.toString().matches("(?s).*\\.(java|class|jar)"),
          "it is a program. Give the report a name of its own");
      refuseIf(!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS), "it is not a plain file");
      refuseIf(!Files.isWritable(file), "it is read-only");
    }
    Path directory = file.toAbsolutePath().resolveSibling("");
    refuseIf(!Files.isDirectory(directory), "there is no directory " + directory);
    try {
      Files.deleteIfExists(file);
      // Only making the file shows that the system accepts its directory and its name.
      Files.delete(Files.createFile(file));
    } catch (IOException e) {
      throw new LaunchException(cannotWrite(), e);
    }
  }

  private String cannotWrite() {
    return "--report: cannot write " + file;
  }

  private void refuseIf(boolean wrong, String reason) throws LaunchException {
    if (wrong) {
      throw new LaunchException(cannotWrite() + ": " + reason);
    }
  }

  public void write(Report report) throws LaunchException {
    String json =
        new GsonBuilder()
            .setPrettyPrinting()
            .serializeNulls()
            .disableHtmlEscaping()
            .create()
            .toJson(report);
    try {
      try {
        // Unlike writeString, getBytes accepts half of a surrogate pair, which a message may hold.
        Files.write(
            draft, (json + "\n").getBytes(StandardCharsets.UTF_8), StandardOpenOption.CREATE_NEW);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      throw new LaunchException(cannotWrite(), e);
    }
  }
}
