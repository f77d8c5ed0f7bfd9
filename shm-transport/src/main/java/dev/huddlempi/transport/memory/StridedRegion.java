package dev.huddlempi.transport.memory;

import java.lang.ref.Reference;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** A layout over one array or one stretch of native memory. */
final class StridedRegion extends Region {
  private final @Nullable Object base;
  private final long origin;
  private final Layout layout;
  private final @Nullable Buffer owner;

  StridedRegion(@Nullable Object base, long origin, Layout layout, @Nullable Buffer owner) {
    super(layout.bytes());
    this.base = base;
    this.origin = origin;
    this.layout = layout;
    this.owner = owner;
  }

  @Override
  void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed) {
    try {
      layout.transfer(direction, base, origin, position, length, packedBase, packed);
    } finally {
      Reference.reachabilityFence(owner);
    }
  }

  @Override
  public Footprint footprint() {
    return new Footprint(base, origin, layout);
  }
}
