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
 * The file by which a launcher and its ranks know of each other's start and end.
 *
 * <pre>
 *  0        1              MAX_RANKS
 *  | rank 0 | rank 1 | ... | locked |
 * </pre>
 *
 * A rank writes its own byte, a {@link Notice}. The launcher locks the last byte, and the system
 * lets go of that lock however the launcher ends, even if its process lingers as a zombie. Closing
 * any handle to the file also does, so the launcher's JVM must open it only once. Reads and writes
 * avoid the file's channel, which an interrupt would close.
 */
public final class RankStatusFile implements Closeable {
  public static final String FILE_NAME = "roster";

  private static final long LOCKED_BYTE = SegmentDescriptor.MAX_RANKS;

  private final RandomAccessFile file;

  /** What a rank has last said about itself. */
  public enum Notice {
    NONE,
    /** Its JVM has accepted its options. */
    STARTED,
    /** It ends of its own accord, so a status above 128 does not stand for a signal. */
    EXITING,
    /** The same, and because the program has called {@code System.exit}. */
    EXIT_CALLED,
    /** It has run out of memory, and may be unable to say so. */
    OUT_OF_MEMORY,
    /** It has printed the report of its failure. */
    REPORTED,
    /** It has failed after another rank did, and waits to be ended. */
    WAITING,
    /** It ends the job because ranks disagree on a collective, so their lines are of interest. */
    DISAGREED
  }

  public RankStatusFile(Path directory) throws IOException {
    file = new RandomAccessFile(existing(directory), "rw");
  }

  private static File existing(Path directory) throws IOException {
    File file = directory.resolve(FILE_NAME).toFile();
    if (!file.exists()) {
      throw new IOException(file + " does not exist");
    }
    return file;
  }

  /** Marks this process as the job's launcher, until the roster is closed. */
  void lock() throws IOException {
    if (tryLock(false) == null) {
      throw new IOException("another process has locked the job's roster");
    }
  }

  /** Whether the launcher lives. Only other processes may ask. */
  public synchronized boolean isLocked() throws IOException {
    try (FileLock lock = tryLock(true)) {
      return lock == null;
    }
  }

  private @Nullable FileLock tryLock(boolean shared) throws IOException {
    return file.getChannel().tryLock(LOCKED_BYTE, 1, shared);
  }

  public synchronized void announce(int rank, Notice notice) throws IOException {
    file.seek(rank);
    file.write(notice.ordinal());
  }

  public synchronized Notice notice(int rank) throws IOException {
    file.seek(rank);
    return Notice.values()[Math.max(0, file.read())];
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
