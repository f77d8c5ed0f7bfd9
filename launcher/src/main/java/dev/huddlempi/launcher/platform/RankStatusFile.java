package dev.huddlempi.launcher.platform;

import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The file that tells a launcher how its ranks end, and the ranks whether their launcher is alive.
 *
 * <pre>
 *  0        1              MAX_RANKS
 *  | rank 0 | rank 1 | ... | locked | exit request |
 * </pre>
 *
 * A rank writes its own byte, a {@link Notice}. The launcher locks the byte after those, and the
 * system releases that lock however the launcher ends, even if its process remains as a zombie.
 * Closing any handle to the file also releases the lock, so the launcher's JVM must open it only
 * once. Reads and writes avoid the file's channel, which an interrupt would close.
 */
public final class RankStatusFile implements Closeable {
  public static final String FILE_NAME = "rank-status";

  private static final long LOCKED_BYTE = SegmentDescriptor.MAX_RANKS;
  private static final long EXIT_REQUEST_BYTE = LOCKED_BYTE + 1;

  private final RandomAccessFile file;

  /** What a rank has last said about itself. */
  public enum Notice {
    NONE,
    /** The rank's JVM has accepted its options. */
    STARTED,
    /** The rank exits by itself, so a status above 128 does not stand for a signal. */
    EXITING,
    /** The rank exits because the program has called {@code System.exit}. */
    EXIT_CALLED,
    /** The rank has run out of memory, and may be unable to say so. */
    OUT_OF_MEMORY,
    /** The rank has printed the report of its failure. */
    REPORTED,
    /** The rank has failed after another rank did, and waits to be ended. */
    WAITING,
    /** The rank has reported mismatched collectives, so the launcher adds where the others wait. */
    COLLECTIVE_MISMATCH
  }

  public RankStatusFile(Path directory) throws IOException {
    File path = directory.resolve(FILE_NAME).toFile();
    // Opening a missing file would create it.
    if (!path.exists()) {
      throw new IOException(path + " does not exist");
    }
    file = new RandomAccessFile(path, "rw");
  }

  /** Marks this process as the job's launcher, until the file is closed. */
  void lock() throws IOException {
    if (tryLock(false) == null) {
      throw new IOException("another process has locked the job's status file");
    }
  }

  /** Must not be called in the launcher's own process, which holds the lock. */
  public synchronized boolean isLauncherAlive() throws IOException {
    try (FileLock lock = tryLock(true)) {
      return lock == null;
    }
  }

  private @Nullable FileLock tryLock(boolean shared) throws IOException {
    return file.getChannel().tryLock(LOCKED_BYTE, 1, shared);
  }

  /** Asks all ranks to exit, on a system that has no signal for that. */
  public synchronized void requestExit() throws IOException {
    file.seek(EXIT_REQUEST_BYTE);
    file.write(1);
  }

  public synchronized boolean isExitRequested() throws IOException {
    return file.length() > EXIT_REQUEST_BYTE;
  }

  public synchronized void write(int rank, Notice notice) throws IOException {
    file.seek(rank);
    file.write(notice.ordinal());
  }

  public synchronized Notice read(int rank) throws IOException {
    file.seek(rank);
    return Notice.values()[Math.max(0, file.read())];
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
