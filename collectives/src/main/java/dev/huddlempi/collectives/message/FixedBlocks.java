package dev.huddlempi.collectives.message;

import dev.huddlempi.transport.memory.Region;

/** One buffer for each peer, known in advance, to send from or to receive into. */
final class FixedBlocks implements ReceiveBlocks, SendBlocks {
  private final Region[] blocks;

  FixedBlocks(Region[] blocks) {
    this.blocks = blocks;
  }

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
