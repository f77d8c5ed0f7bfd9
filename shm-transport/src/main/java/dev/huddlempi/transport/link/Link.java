package dev.huddlempi.transport.link;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/**
 * Carries frames to and from one peer, in order and without loss. Only the thread that owns the
 * endpoint calls it.
 */
public interface Link {
  /** What {@link #send} returns when there is no room now. */
  long FULL = -1;

  /** Takes in one frame. It must not poll a link. */
  interface Handler {
    /** The payload lies in native memory, and only until this returns. */
    void onFrame(Frame frame, long payloadAddress, int payloadBytes);
  }

  /** The peer's identity among all jobs. */
  int processId();

  /** A payload up to this size is never split. */
  int wholePayloadBytes();

  /**
   * Sends a frame with the start of a range of data, and returns how many bytes went with it, or
   * {@link #FULL}.
   */
  long send(Frame frame, Region data, long position, long length);

  /** Hands the next frame to the handler, if one has arrived. */
  boolean poll(Handler handler);

  /** Wakes the peer if it sleeps, after a change that it may be waiting for. */
  void wakeIfAsleep();

  /** Gets the peer's helper thread to read the frames that the peer has left unread. */
  void urge();

  /** Whether the peer's process has ended, or is ending. */
  boolean isGone();

  /** A fast path: one of the peer's board entries, or null if it shares no memory. */
  @Nullable BoardEntry boardEntry(int index);
}
