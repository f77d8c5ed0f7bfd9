package dev.huddlempi.transport.spi;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/** The receiving end of a {@link Link}. Only the thread that holds the endpoint's lock calls it. */
public interface FrameReader {
  /** Whether {@link #peek} is worth calling. */
  boolean hasInput();

  /** The next frame, if one has arrived. It and its payload are valid until {@link #consume}. */
  @Nullable Frame peek();

  /** Takes the payload of the {@link Frame#ZERO_COPY} that has been peeked, and keeps what fits. */
  default void receiveZeroCopy(Region room, long position) {
    throw new UnsupportedOperationException();
  }

  /** Drops the frame that {@link #peek} has returned. */
  void consume();
}
