package dev.huddlempi.transport.link;

import dev.huddlempi.transport.memory.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Carries frames to and from one peer, in order and without loss. Only the thread that owns the
 * endpoint calls it.
 */
public interface Link {
  /** What {@link #send} returns when there is no room now. */
  long FULL = -1;

  /** Existing programs count on sends of this size completing without a receive. */
  int EAGER_BYTES = 128 * 1024;

  /** The same for all peers that can share memory with each other. */
  default int host() {
    return 0;
  }

  /** The peer's identity among all jobs. */
  int processId();

  /** Where the peer's job is, for {@link Bridges#open}. */
  String address();

  /** Sends a message as one {@link Frame#EAGER} frame if that can be done now; returns whether. */
  boolean sendWhole(long context, int source, int tag, long stamp, Region data);

  /**
   * Sends a frame with the start of a range of data, and returns how many bytes went with it, or
   * {@link #FULL}.
   */
  long send(Frame frame, Region data, long position, long length);

  /** Whether {@link #sendDirectly} can take the rest of this data. */
  default boolean sendsDirectly(Region data, long position) {
    return false;
  }

  /**
   * A fast path: like {@link #send} for a {@link Frame#DIRECT}, but without a copy. It returns only
   * when the peer has received the part. So the caller must not be waiting for a payload itself, or
   * ranks could wait for each other in a ring.
   */
  default long sendDirectly(Frame frame, Region data, long position) {
    throw new UnsupportedOperationException();
  }

  /** Takes the payload of the {@link Frame#DIRECT} that has been peeked, and keeps what fits. */
  default void receiveDirectly(Region room, long position) {
    throw new UnsupportedOperationException();
  }

  /** Whether {@link #peek} is worth calling. */
  boolean hasInput();

  /**
   * Given that {@link #hasInput}: if the next frame is a whole message that matches and fits,
   * copies it, drops it, and returns its tag, total and stamp. A link may always decline.
   */
  @Nullable Frame takeWhole(long context, int tag, Region room);

  /** The next frame, if one has arrived. It and its payload are valid until {@link #consume}. */
  @Nullable Frame peek();

  /** A hint: the frames after the next are about to be read too. */
  default void readAhead() {}

  /** Drops the frame that {@link #peek} has returned. */
  void consume();

  /** Wakes the peer if it sleeps, after a change that it may be waiting for. Any thread may. */
  default void wakeIfAsleep() {}

  /** A hint: whether the peer has given up its core to wait. */
  boolean isResting();

  /** Whether the peer is known not to have read some frame of this rank. */
  default boolean hasUnread() {
    return false;
  }

  /** Wakes the peer's helper thread, whether the peer sleeps or not, if the link can. */
  default void urge() {}

  /** Whether the peer's process has ended, or is ending. */
  boolean isGone();

  /** A fast path: one of the peer's board entries, or null if it is of another job. */
  @Nullable BoardEntry boardEntry(int index);

  /** A fast path: maps a slab of the peer's {@link SharedHeap}. Any thread may call it. */
  ByteBuffer mapSlab(int slab) throws IOException;
}
