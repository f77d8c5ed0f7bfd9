package dev.huddlempi.transport.segment;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Maps files of a job's directory. An interrupt neither stops it nor is lost. */
public final class SharedFiles {
  private static final int ZEROS_BYTES = 64 * 1024;

  private SharedFiles() {}

  /**
   * Whether a new file leaves room for a job's segment. The segment's pages get their memory when
   * first touched, and touching one on a full file system crashes the JVM.
   */
  public static boolean hasRoom(Path directory, int bytes, JobSegment segment) {
    return directory.toFile().getUsableSpace() - bytes >= segment.descriptor().totalBytes();
  }

  /** Creates a file and fills it, so that a lack of room shows here and not as a crash later. */
  public static void createZeroed(Path path, int bytes) throws IOException {
    File name = path.toFile();
    try (RandomAccessFile file = new RandomAccessFile(name, "rw")) {
      // The directory keeps others out even where these have no effect.
      name.setReadable(false, false);
      name.setWritable(false, false);
      name.setReadable(true, true);
      name.setWritable(true, true);
      byte[] zeros = new byte[Math.min(bytes, ZEROS_BYTES)];
      for (int left = bytes; left > 0; left -= zeros.length) {
        file.write(zeros, 0, Math.min(left, zeros.length));
      }
    }
  }

  public static ByteBuffer map(Path path) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        interrupted |= Thread.interrupted();
        try (FileChannel file =
            FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
          return file.map(FileChannel.MapMode.READ_WRITE, 0, file.size());
        } catch (ClosedByInterruptException cutShort) {
          // The interrupt flag is set again, and the next iteration clears it.
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
