package dev.huddlempi;

import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.protocol.Operation;
import org.jspecify.annotations.Nullable;

/** How this rank reaches one rank's part of a window. */
interface Route {
  /**
   * Starts an {@link Action} on {@code bytes} packed bytes, which a layout picks around an offset,
   * or which without one start there. Returns what completes when the caller's buffers are free.
   */
  Operation perform(
      int action, long offset, @Nullable Layout layout, long bytes, Region operand, Region result);

  /** Returns once everything started has taken effect at the target. */
  void flush();

  void lock(boolean exclusive);

  /** Flushes, too. */
  void unlock(boolean exclusive);
}
