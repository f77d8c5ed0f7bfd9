package dev.huddlempi.launcher.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/**
 * What the first rank to fail has printed, and how it has failed. The rank leaves it in the job's
 * directory, since the launcher cannot tell it from the rest of the rank's output.
 */
public record FailureReport(Outcome outcome, String text) {
  private static final String FILE_NAME = "failure-report";

  /** Uses a stream, since an interrupt would close a channel. */
  public void write(Path jobDirectory) {
    try {
      Path file = JobDirectory.createPrivateFile(jobDirectory.resolve(FILE_NAME));
      try (OutputStream out = new FileOutputStream(file.toFile())) {
        out.write(outcome.ordinal());
        out.write(text.getBytes(UTF_8));
      }
    } catch (IOException unwritable) {
      // The user has the text already, and the launcher still learns the rank and its status.
    }
  }

  /** Empty if the rank has died before it could write one. */
  public static Optional<FailureReport> read(Path jobDirectory) throws IOException {
    Path file = jobDirectory.resolve(FILE_NAME);
    byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
    if (bytes.length == 0) {
      return Optional.empty();
    }
    String text = new String(bytes, 1, bytes.length - 1, UTF_8);
    return Optional.of(new FailureReport(Outcome.values()[bytes[0]], text));
  }
}
