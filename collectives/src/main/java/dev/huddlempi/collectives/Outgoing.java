package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/** The blocks that a rank sends in a collective. */
public interface Outgoing {
  /** The block for a peer, or null if it gets none, as when this rank's own is in place. */
  @Nullable Region block(int peer);
}
