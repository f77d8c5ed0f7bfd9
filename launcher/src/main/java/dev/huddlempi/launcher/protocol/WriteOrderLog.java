package dev.huddlempi.launcher.protocol;

import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/**
 * A shared ring that records the order in which ranks write to their output pipes. The launcher
 * reads each pipe on its own thread, and could not otherwise tell which write came first.
 *
 * <pre>
 *  0      128    136           144           256
 *  | tail | head | stdout lost | stderr lost | entries ... |
 *
 *  an entry:  | lap, 24 bits | pipe, 20 bits | length, 20 bits |
 * </pre>
 *
 * Before each write a rank fills the entry at the tail by compare-and-set, and then any rank moves
 * the tail on. So a rank that is killed or stopped leaves no gap. The launcher alone writes the
 * head and the two flags. All accesses are volatile.
 */
public final class WriteOrderLog {
  public static final String FILE_NAME = "write-order";
  private static final int FIELD_BITS = 20;

  /** The longest write that one entry describes, and the highest number of a pipe. */
  public static final int FIELD_MAX = (1 << FIELD_BITS) - 1;

  /** What {@link #poll} returns if no entry is waiting. */
  public static final long NONE = 0;

  private static final int TAIL = 0;
  private static final int HEAD = 128;
  private static final int LOST = 136;
  private static final int ENTRIES = 256;
  private static final int CAPACITY = 4096;
  private static final int BYTES = ENTRIES + CAPACITY * Long.BYTES;
  private static final long LAP_MASK = -1L << (2 * FIELD_BITS);
  private static final long FULL_PAUSE_NANOS = 200_000;
  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final ByteBuffer memory;

  public WriteOrderLog(Path file) throws IOException {
    try (RandomAccessFile opened = new RandomAccessFile(file.toFile(), "rw")) {
      memory = opened.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, BYTES);
    }
  }

  /** Writes the whole file, since a full disk would otherwise show only as a fault on a page. */
  public static WriteOrderLog create(Path file) throws IOException {
    return new WriteOrderLog(Files.write(JobDirectory.createPrivateFile(file), new byte[BYTES]));
  }

  /** Logs a write of at least one byte that is about to be made. It waits if the log is full. */
  public void append(int pipe, int length) {
    boolean appended = false;
    while (!appended) {
      long tail = get(TAIL);
      if (tail - get(HEAD) >= CAPACITY) {
        LockSupport.parkNanos(FULL_PAUSE_NANOS);
        continue;
      }
      long old = get(offset(tail));
      long entry = lap(tail) | (long) pipe << FIELD_BITS | length;
      appended = (old & LAP_MASK) == lap(tail - CAPACITY) && replace(offset(tail), old, entry);
      replace(TAIL, tail, tail + 1);
    }
  }

  /** Takes the oldest entry, or returns {@link #NONE}. */
  public long poll() {
    long head = get(HEAD);
    long entry = get(offset(head));
    if ((entry & LAP_MASK) != lap(head)) {
      return NONE;
    }
    LONGS.setVolatile(memory, HEAD, head + 1);
    return entry;
  }

  public static int pipeOf(long entry) {
    return (int) (entry >>> FIELD_BITS) & FIELD_MAX;
  }

  public static int lengthOf(long entry) {
    return (int) entry & FIELD_MAX;
  }

  /** Tells the ranks that the launcher can no longer write to the stream that a pipe leads to. */
  public void markLost(int pipe) {
    LONGS.setVolatile(memory, lostFlag(pipe), 1L);
  }

  public boolean isLost(int pipe) {
    return get(lostFlag(pipe)) != 0;
  }

  /** Even pipes lead to standard output, and odd ones to standard error. */
  private static int lostFlag(int pipe) {
    return LOST + pipe % 2 * Long.BYTES;
  }

  private static int offset(long position) {
    return ENTRIES + (int) (position % CAPACITY) * Long.BYTES;
  }

  /** A lap is one pass around the ring. Laps count from 1, so a file of zeros is an empty log. */
  private static long lap(long position) {
    return ((position + CAPACITY) / CAPACITY) << (2 * FIELD_BITS);
  }

  private long get(int offset) {
    return (long) LONGS.getVolatile(memory, offset);
  }

  private boolean replace(int offset, long expected, long value) {
    return LONGS.compareAndSet(memory, offset, expected, value);
  }
}
