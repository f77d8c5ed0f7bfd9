package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/** The send buffers of a collective: one block for each peer. */
public interface SendBlocks {
  SendBlocks NONE = peer -> null;

  /** The block for a peer, or null if it gets none, as when this rank's own is in place. */
  @Nullable Region block(int peer);

  static SendBlocks of(Region[] blocks) {
    return new FixedBlocks(blocks);
  }

  static SendBlocks toAll(Region block) {
    return new SameBlock(block, Steps.NOT_A_PEER);
  }

  static SendBlocks toAllBut(int peer, Region block) {
    return new SameBlock(block, peer);
  }
}
