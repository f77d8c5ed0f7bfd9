package dev.huddlempi.transport.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A layout over a region that is not contiguous itself. */
final class SelectedRegion extends Region {
  private final Region source;
  private final long origin;
  private final Layout layout;
  private final int nesting;

  SelectedRegion(Region source, long origin, Layout layout) {
    super(layout.bytes());
    this.source = source;
    this.origin = origin;
    this.layout = layout;
    nesting = source.nesting() + 1;
  }

  @Override
  public Region slice(long position, long length) {
    return layout.isRun()
        ? source.slice(origin + layout.low() + position, length)
        : super.slice(position, length);
  }

  @Override
  int nesting() {
    return nesting;
  }

  @Override
  Region flattened() {
    if (nesting == 1 && layout.isRun()) {
      return this;
    }
    Region flat = source.flattened();
    List<Region> pieces = new ArrayList<>();
    layout.forEachRun(
        0, bytes(), (offset, at, length) -> pieces.add(flat.slice(origin + offset, length)));
    return join(pieces);
  }

  @Override
  @Nullable String defectIn(long position, long length) {
    Layout used = layout.range(position, length);
    return source.defectIn(origin + used.low(), used.high() - used.low());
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
