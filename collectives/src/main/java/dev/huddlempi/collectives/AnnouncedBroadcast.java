package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import org.jspecify.annotations.Nullable;

/**
 * The start of a blocking broadcast whose size only the root knows. Short data goes down the tree
 * at once. For longer data an announcement of its size does, and a usual broadcast has to follow.
 */
public final class AnnouncedBroadcast {
  private static final int SHORT_BYTES = 1024;

  /** An announcement is known by its length, which no short data has. */
  private static final int ANNOUNCEMENT_LONGS = SHORT_BYTES / Long.BYTES + 1;

  private final Region data;
  private final int root;
  private Region message = Regions.EMPTY;
  private long @Nullable [] announcement;

  /** At the other ranks, {@code data} is the room. */
  public AnnouncedBroadcast(Region data, int root) {
    this.data = data;
    this.root = root;
  }

  public Collective first() {
    long bytes = data.bytes() <= SHORT_BYTES ? data.bytes() : 0;
    return new Collective(Signature.of(Kind.BCAST_AT_MOST, root, 0, bytes), false) {
      @Override
      void onMessages(Steps steps) {
        run(steps);
      }
    };
  }

  private void run(Steps steps) {
    if (steps.self() == root) {
      room(data.bytes());
      if (announcement != null) {
        announcement[0] = data.bytes();
      }
    }
    TreeBroadcast.runShort(steps, this::room, () -> message, root);
  }

  private Region room(long bytes) {
    if (bytes <= SHORT_BYTES) {
      message = data.slice(0, Math.min(bytes, data.bytes()));
    } else {
      announcement = new long[ANNOUNCEMENT_LONGS];
      message = Regions.of(announcement);
    }
    return message;
  }

  /**
   * What the usual broadcast has to move; null if the data was short. That broadcast also reports a
   * room that is too small.
   */
  public @Nullable Region rest() {
    return announcement == null ? null : data.slice(0, Math.min(announcement[0], data.bytes()));
  }
}
