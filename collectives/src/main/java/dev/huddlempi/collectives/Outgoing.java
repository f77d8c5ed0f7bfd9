package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/** The blocks that a rank sends in a collective. */
public interface Outgoing {
  Outgoing NONE = peer -> null;

  /** The block for a peer, or null if it gets none, as when this rank's own is in place. */
  @Nullable Region block(int peer);

  static Outgoing of(Region[] blocks) {
    return new FixedBlocks(blocks);
  }

  static Outgoing toAll(Region block) {
    return new SameBlock(block, Steps.NOT_A_PEER);
  }

  static Outgoing toAllBut(int peer, Region block) {
    return new SameBlock(block, peer);
  }
}
