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

/**
 * Passes a serialized object to another process of the same user, through a private file. It uses
 * the streams of {@code java.io}, because an interrupt would close a channel.
 */
public final class ObjectFiles {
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

  public static <T> T read(Path file, Class<T> type) throws IOException {
    try (var in = new ObjectInputStream(new FileInputStream(file.toFile()))) {
      return type.cast(in.readObject());
    } catch (ClassNotFoundException otherVersion) {
      throw new IOException(otherVersion);
    }
  }
}
