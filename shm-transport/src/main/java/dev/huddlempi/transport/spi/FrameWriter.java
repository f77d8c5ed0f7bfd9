package dev.huddlempi.transport.spi;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/** The sending end of a {@link Link}. Only the thread that holds the endpoint's lock calls it. */
public interface FrameWriter {
  /** What {@link #send} returns when there is no room now. */
  long FULL = -1;

  /** Sends a message as one {@link Frame#EAGER} frame if that can be done now; returns whether. */
  boolean sendWhole(
      long context,
      int source,
      int tag,
      long stamp,
      @Nullable Object base,
      long address,
      long bytes);

  /**
   * Sends a frame with the start of a range of data, and returns how many bytes went with it, or
   * {@link #FULL}.
   */
  long send(Frame frame, Region data, long position, long length);

  /** Whether {@link #sendZeroCopy} can take the rest of this data. */
  default boolean canSendZeroCopy(Region data, long position) {
    return false;
  }

  /**
   * A fast path: like {@link #send} for a {@link Frame#ZERO_COPY}, but without a copy. It returns
   * only when the peer has received the part. So the caller must not be waiting for a payload
   * itself, or ranks could wait for each other in a ring.
   */
  default long sendZeroCopy(Frame frame, Region data, long position) {
    throw new UnsupportedOperationException();
  }

  /** Whether the peer is known not to have read some frame of this rank. */
  default boolean hasUnread() {
    return false;
  }
}
