package dev.huddlempi.transport.memory;

import dev.huddlempi.transport.unsafe.ArenaGuard;
import org.jspecify.annotations.Nullable;

/** Native memory of an {@code Arena}, which the program may close at any time. */
final class ArenaRegion extends Region {
  private static final String CLOSED =
      "memory of an Arena that has been closed. Keep it open until the operation is complete.";

  private final Region memory;
  private final ArenaGuard guard;

  ArenaRegion(Region memory, ArenaGuard guard) {
    super(memory.bytes());
    this.memory = memory;
    this.guard = guard;
  }

  @Override
  public long nativeAddress() {
    return memory.nativeAddress();
  }

  @Override
  public Footprint footprint() {
    return memory.footprint();
  }

  @Override
  public Region slice(long position, long length) {
    return new ArenaRegion(memory.slice(position, length), guard);
  }

  @Override
  Region scatter(long origin, Layout layout) {
    return new ArenaRegion(memory.scatter(origin, layout), guard);
  }

  @Override
  @Nullable String defectIn(long position, long length) {
    return guard.isClosed() ? CLOSED : null;
  }

  @Override
  void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed) {
    synchronized (guard) {
      if (guard.isClosed()) {
        skipCopy(CLOSED, direction, length, packedBase, packed);
      } else {
        memory.transfer(direction, position, length, packedBase, packed);
      }
    }
  }
}
