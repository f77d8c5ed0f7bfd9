package dev.huddlempi.trace.format;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Maps the files that a rank shares with the launcher or with the journal's writer. */
final class MappedFiles {
  private MappedFiles() {}

  static ByteBuffer map(Path path) throws IOException {
    // A pending interrupt would close the channel.
    boolean interrupted = Thread.interrupted();
    try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
      return file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
