package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;

/** Where the blocks that a rank receives in a collective go. */
public interface Inbox {
  /** The room for a block whose size has become known. It must not throw. */
  Region room(int block, long bytes);

  /** Whether a block's place depends on the sizes of those before it. */
  default boolean fillsInOrder() {
    return false;
  }

  /** Whether each block's room is known before its message arrives. */
  default boolean isFixed() {
    return false;
  }

  static Inbox of(Region[] rooms) {
    return new FixedBlocks(rooms);
  }

  /** One room, for whichever block comes. */
  static Inbox ofOne(Region room) {
    return new SameBlock(room, Steps.NOT_A_PEER);
  }
}
