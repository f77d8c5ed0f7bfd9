package dev.huddlempi.transport.memory;

import org.jspecify.annotations.Nullable;

/** A layout over a region that is not contiguous itself. */
final class SelectedRegion extends Region {
  private final Region source;
  private final long origin;
  private final Layout layout;

  SelectedRegion(Region source, long origin, Layout layout) {
    super(layout.bytes());
    this.source = source;
    this.origin = origin;
    this.layout = layout;
  }

  @Override
  void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed) {
    layout.forEachRun(
        position,
        length,
        (offset, at, bytes) ->
            source.transfer(direction, origin + offset, bytes, packedBase, packed + at - position));
  }
}
