package dev.huddlempi.runtime.rma;

import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.protocol.Operation;
import org.jspecify.annotations.Nullable;

/** How this rank reaches one rank's part of a window. */
interface Route {
  /**
   * Starts a {@link WindowOperation} on {@code bytes} packed bytes. A layout picks them around the
   * offset; without one they start there. The result completes when the caller's buffers are free.
   */
  Operation perform(
      int operation,
      long offset,
      @Nullable Layout layout,
      long bytes,
      Region operand,
      Region result);

  /** Returns once everything started has taken effect at the target. */
  void flush();

  void lock(boolean exclusive);

  /** Flushes, too. */
  void unlock(boolean exclusive);
}
