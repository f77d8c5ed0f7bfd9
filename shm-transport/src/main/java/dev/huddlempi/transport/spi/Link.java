package dev.huddlempi.transport.spi;

import dev.huddlempi.transport.memory.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Carries frames to and from one peer, in order and without loss. */
public interface Link {

  /** Existing programs count on sends of this size completing without a receive. */
  int EAGER_BYTES = 128 * 1024;

  /** The same for all peers that can share memory with each other. */
  default int host() {
    return 0;
  }

  /** The peer's identity among all jobs. */
  int processId();

  /** Where the peer's job is, for {@link ForeignLinks#open}. */
  String address();

  FrameWriter writer();

  FrameReader reader();

  /** Wakes the peer if it is blocked, after a volatile store that it may be waiting for. */
  default void wakeIfBlocked() {}

  /** Wakes the peer's progress thread, if the link can. */
  default void wakeProgressThread() {}

  /** Whether the peer's process has ended, or is ending. */
  boolean isGone();

  /** A fast path: one of the peer's staging buffers, or null if it cannot be mapped. */
  default @Nullable Region stagingBuffer(int index) {
    return null;
  }

  /** A fast path: maps a slab of the peer's {@link SharedHeap}. Any thread may call it. */
  ByteBuffer mapSlab(int slab) throws IOException;
}
