package dev.huddlempi.runtime.io;

import dev.huddlempi.runtime.error.ErrorKind;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * One rank's open file, whose failures become MPI's errors. It uses a {@link RandomAccessFile},
 * because an interrupt would close a FileChannel.
 */
public final class LocalFile implements AutoCloseable {
  /** Large enough to make the system call cheap, and small enough to stay in the cache. */
  static final int BLOCK_BYTES = 1 << 20;

  /** Java has no exception class for these causes, and passes on only the system's message. */
  private static final Map<String, ErrorKind> CAUSES =
      Map.of(
          "no space", ErrorKind.NO_SPACE,
          "not enough space", ErrorKind.NO_SPACE,
          "quota", ErrorKind.QUOTA,
          "read-only", ErrorKind.READ_ONLY,
          "denied", ErrorKind.ACCESS,
          "not permitted", ErrorKind.ACCESS,
          "another process", ErrorKind.FILE_IN_USE,
          "busy", ErrorKind.FILE_IN_USE,
          "name too long", ErrorKind.BAD_FILE,
          "not a directory", ErrorKind.BAD_FILE);

  private final Path path;
  private final RandomAccessFile file;
  private final boolean regular;
  private final String identity;
  private boolean unsynced;

  /** Of the options, WRITE has an effect; and for the {@code creator}, CREATE and CREATE_NEW. */
  LocalFile(Path path, Set<StandardOpenOption> options, boolean creator) {
    boolean writes = options.contains(StandardOpenOption.WRITE);
    this.path = path;
    refuseDirectory("open", path);
    try {
      // Only a channel creates a file exclusively, and tells the causes of failure apart.
      FileChannel.open(
              path,
              creator
                  ? options
                  : Set.of(writes ? StandardOpenOption.WRITE : StandardOpenOption.READ))
          .close();
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      regular = attributes.isRegularFile();
      identity =
          String.valueOf(attributes.fileKey() == null ? path.toRealPath() : attributes.fileKey());
      file = new RandomAccessFile(path.toFile(), writes ? "rw" : "r");
    } catch (IOException failure) {
      throw error("open", path, failure);
    }
  }

  public static void delete(Path path) {
    refuseDirectory("delete", path);
    try {
      Files.delete(path);
    } catch (IOException failure) {
      throw error("delete", path, failure);
    }
  }

  private static void refuseDirectory(String verb, Path path) {
    if (Files.isDirectory(path)) {
      throw ErrorKind.BAD_FILE.error(cannot(verb, path, "it is a directory"));
    }
  }

  /** Equal for two names of one file. */
  String identity() {
    return identity;
  }

  /** Returns how much it has read, which is less than asked only at the end of the file. */
  synchronized int read(long offset, byte[] into, int start, int length) {
    try {
      if (regular && offset >= file.length()) {
        // A seek fails past the largest file that the file system can hold.
        return 0;
      }
      file.seek(offset);
      int done = 0;
      while (done < length) {
        int step = file.read(into, start + done, length - done);
        if (step < 0) {
          break;
        }
        done += step;
      }
      return done;
    } catch (IOException failure) {
      throw error("read", path, failure);
    }
  }

  synchronized void write(long offset, byte[] from, int start, int length) {
    try {
      unsynced = true;
      file.seek(offset);
      file.write(from, start, length);
    } catch (IOException failure) {
      throw error("write at byte " + offset + " of", path, failure);
    }
  }

  public synchronized long size() {
    try {
      return file.length();
    } catch (IOException failure) {
      throw error("find the size of", path, failure);
    }
  }

  public synchronized void setSize(long bytes) {
    try {
      unsynced = true;
      file.setLength(bytes);
    } catch (IOException failure) {
      throw error("resize", path, failure);
    }
  }

  /** Writes the first bytes anew, since the file may have holes that take no space yet. */
  public synchronized void preallocate(long bytes) {
    File volume = path.toFile();
    long room = volume.getUsableSpace();
    if (volume.getTotalSpace() > 0 && bytes - size() > room) {
      throw ErrorKind.NO_SPACE.error(
          cannot("reserve " + bytes + " bytes for", path, "its disk has room for " + room));
    }
    byte[] block = new byte[(int) Math.min(bytes, BLOCK_BYTES)];
    for (long offset = 0; offset < bytes; offset += block.length) {
      int length = (int) Math.min(block.length, bytes - offset);
      Arrays.fill(block, read(offset, block, 0, length), length, (byte) 0);
      write(offset, block, 0, length);
    }
  }

  public synchronized void sync() {
    try {
      if (unsynced && regular) {
        file.getFD().sync();
      }
      unsynced = false;
    } catch (IOException failure) {
      throw error("sync", path, failure);
    }
  }

  @Override
  public synchronized void close() {
    try {
      file.close();
    } catch (IOException failure) {
      throw error("close", path, failure);
    }
  }

  private static RuntimeException error(String verb, Path path, IOException failure) {
    ErrorKind kind;
    String reason;
    if (failure instanceof NoSuchFileException) {
      kind = ErrorKind.NO_SUCH_FILE;
      reason = "there is no such file or directory";
    } else if (failure instanceof FileAlreadyExistsException) {
      kind = ErrorKind.FILE_EXISTS;
      reason = "it exists already";
    } else if (failure instanceof AccessDeniedException) {
      kind = ErrorKind.ACCESS;
      reason = "permission is denied";
    } else {
      reason =
          String.valueOf(
              failure instanceof FileSystemException named
                  ? named.getReason()
                  : failure.getMessage());
      kind = classOf(reason.toLowerCase(Locale.ROOT), path.toFile());
    }
    return kind.error(cannot(verb, path, reason), failure);
  }

  private static ErrorKind classOf(String reason, File volume) {
    // The system's message may be in another language, so the free space is checked too.
    boolean full = volume.getTotalSpace() > 0 && volume.getUsableSpace() == 0;
    return CAUSES.entrySet().stream()
        .filter(cause -> reason.contains(cause.getKey()))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(full ? ErrorKind.NO_SPACE : ErrorKind.IO);
  }

  private static String cannot(String verb, Path path, String reason) {
    return "cannot " + verb + " \"" + path + "\": " + reason + ".";
  }
}
