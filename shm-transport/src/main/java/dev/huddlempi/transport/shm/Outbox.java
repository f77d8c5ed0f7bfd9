package dev.huddlempi.transport.shm;

import org.jspecify.annotations.Nullable;

/**
 * Hands out the chunks that carry a rank's large payloads. All its links share them, so shared
 * memory for large transfers grows with the ranks and not with their square. A chunk is free again
 * once the receiver has read past the frame that named it.
 */
final class Outbox {
  static final int NONE = -1;

  /** Large enough to outweigh its frame, small enough that the two copies overlap early. */
  static final int CHUNK_BYTES = 32 * 1024;

  private final @Nullable RingLink[] readers;
  private final long[] readBy;
  private int next;

  Outbox(int bytes) {
    readers = new RingLink[bytes / CHUNK_BYTES];
    readBy = new long[readers.length];
  }

  /** The offset of a free chunk, or {@link #NONE}. */
  int findFree() {
    for (int tried = 0; tried < readers.length; tried++) {
      RingLink reader = readers[next];
      if (reader == null || reader.hasRead(readBy[next])) {
        return next * CHUNK_BYTES;
      }
      advance();
    }
    return NONE;
  }

  /** Keeps the chunk just found until a link's peer has read its ring up to a position. */
  void lend(RingLink reader, long position) {
    readers[next] = reader;
    readBy[next] = position;
    advance();
  }

  private void advance() {
    next = (next + 1) & (readers.length - 1);
  }
}
