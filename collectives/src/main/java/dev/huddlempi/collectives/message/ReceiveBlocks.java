package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;

/** The receive buffers of a collective: room for one block from each peer. */
public interface ReceiveBlocks {
  /** The buffer for a block, given the size of the message that has arrived. It must not throw. */
  Region room(int block, long bytes);

  /** Whether each block starts where the one before ends, so they must be received in order. */
  default boolean isPacked() {
    return false;
  }

  /** Whether each block's buffer is known before its message arrives. */
  default boolean isFixed() {
    return false;
  }

  static ReceiveBlocks of(Region[] rooms) {
    return new FixedBlocks(rooms);
  }

  /** For a rank that receives only one block. */
  static ReceiveBlocks ofOne(Region room) {
    return new SameBlock(room, Steps.NOT_A_PEER);
  }
}
