package dev.huddlempi.collectives.message;

import dev.huddlempi.transport.memory.Region;

/** One buffer for each peer, known in advance, to send from or to receive into. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared or changed.
record FixedBlocks(Region[] blocks) implements ReceiveBlocks, SendBlocks {
  @Override
  public Region room(int block, long bytes) {
    return blocks[block];
  }

  @Override
  public boolean isFixed() {
    return true;
  }

  @Override
  public Region block(int peer) {
    return blocks[peer];
  }
}
