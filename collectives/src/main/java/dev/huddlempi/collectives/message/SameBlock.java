package dev.huddlempi.collectives.message;

import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/** The same buffer for every peer. It is not sent to the {@code skipped} peer. */
record SameBlock(Region buffer, int skipped) implements ReceiveBlocks, SendBlocks {
  @Override
  public Region room(int block, long bytes) {
    return buffer;
  }

  @Override
  public boolean isFixed() {
    return true;
  }

  @Override
  public @Nullable Region block(int peer) {
    return peer == skipped ? null : buffer;
  }
}
