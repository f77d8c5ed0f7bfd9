package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/** One block that stands for every peer's. It is not sent to the {@code skipped} peer. */
final class SameBlock implements Inbox, Outgoing {
  private final Region block;
  private final int skipped;

  SameBlock(Region block, int skipped) {
    this.block = block;
    this.skipped = skipped;
  }

  @Override
  public Region room(int number, long bytes) {
    return block;
  }

  @Override
  public boolean isFixed() {
    return true;
  }

  @Override
  public @Nullable Region block(int peer) {
    return peer == skipped ? null : block;
  }
}
