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
  void readAhead();

  /** Drops the frame that {@link #peek} has returned. */
  void consume();

  /** Wakes the peer if it sleeps, after a change that it may be waiting for. Any thread may. */
  void wakeIfAsleep();

  /** A hint: whether the peer has given up its core to wait. */
  boolean isResting();

  /** Whether the peer has yet to read some frame of this rank. */
  boolean hasUnread();

  /** Wakes the peer's helper thread, whether the peer sleeps or not. */
  void urge();

  /** Whether the peer's process has ended, or is ending. */
  boolean isGone();

  /** A fast path: one of the peer's board entries, or null if it is of another job. */
  @Nullable BoardEntry boardEntry(int index);

  /** A fast path: maps a slab of the peer's {@link SharedHeap}. Any thread may call it. */
  ByteBuffer mapSlab(int slab) throws IOException;
}
