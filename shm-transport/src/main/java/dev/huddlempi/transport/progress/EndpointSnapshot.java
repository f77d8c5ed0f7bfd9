package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.List;

/**
 * An endpoint at one moment, for deadlock detection and for the checks at Finalize.
 *
 * @param activity grows whenever a frame moves, or a thread blocks or wakes
 */
public record EndpointSnapshot(
    long activity, List<Wait> waits, List<UnexpectedMessage.Envelope> unexpected) {
  /** A blocked thread, and what it waits for. */
  public record Wait(Thread thread, List<WaitDependency> needs) {}
}
