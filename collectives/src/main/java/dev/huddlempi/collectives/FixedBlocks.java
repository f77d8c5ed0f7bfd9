package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;

/** A block for each peer, to send or to receive into. */
final class FixedBlocks implements Inbox, Outgoing {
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
