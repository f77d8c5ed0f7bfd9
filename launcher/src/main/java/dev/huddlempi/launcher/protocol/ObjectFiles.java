package dev.huddlempi.launcher.protocol;

import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * Passes a serialized object to another process of the same user, through a private file. It uses
 * the streams of {@code java.io}, because an interrupt would close a channel.
 */
public final class ObjectFiles {
  private static final long FIRST_PAUSE_NANOS = 200_000;
  private static final long LONGEST_PAUSE_NANOS = 20_000_000;

  private ObjectFiles() {}

  /** Creates the file, which must not exist. A reader sees all of it or none of it. */
  public static void write(Path file, Serializable content) throws IOException {
    Path draft =
        JobDirectory.createPrivateFile(Path.of(file + "." + ProcessHandle.current().pid()));
    try {
      try (var out = new ObjectOutputStream(new FileOutputStream(draft.toFile()))) {
        out.writeObject(content);
      }
      Files.move(draft, file);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Reads the file, and deletes it. */
  public static <T> T consume(Path file, Class<T> type) throws IOException {
    T content = read(file, type);
    Files.deleteIfExists(file);
    return content;
  }

  /** Waits between two looks for a file, longer at each attempt. An interrupt stays set. */
  public static void backOff(int attempt) {
    boolean interrupted = Thread.interrupted();
    LockSupport.parkNanos(Math.min(LONGEST_PAUSE_NANOS, FIRST_PAUSE_NANOS * (attempt + 1L)));
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  public static <T> T read(Path file, Class<T> type) throws IOException {
    try (var in = new ObjectInputStream(new FileInputStream(file.toFile()))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException otherVersion) {
      throw new IOException(otherVersion);
    }
  }
}
