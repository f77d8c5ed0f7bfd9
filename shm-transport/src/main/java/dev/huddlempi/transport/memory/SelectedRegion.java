package dev.huddlempi.transport.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The bytes of another region that a layout picks. */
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
    nesting = source.isContiguous() ? 0 : source.nesting() + 1;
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
    if (nesting == 0 || (nesting == 1 && layout.isRun())) {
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
    if (source.isContiguous()) {
      return null;
    }
    Layout used = layout.range(position, length);
    return source.defectIn(origin + used.low(), used.high() - used.low());
  }

  @Override
  void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed) {
    layout.forEachRun(
        position,
        length,
        new Layout.RunVisitor() {
          @Override
          public void visit(long offset, long at, long bytes) {
            source.transfer(direction, origin + offset, bytes, packedBase, packed + at - position);
          }

          @Override
          public void visitEach(long offset, long at, long bytes, long count, long stride) {
            if (source instanceof ContiguousRegion memory) {
              long into = packed + at - position;
              memory.transferRuns(
                  direction, origin + offset, stride, bytes, count, packedBase, into);
            } else {
              Layout.RunVisitor.super.visitEach(offset, at, bytes, count, stride);
            }
          }
        });
  }

  @Override
  public Footprint footprint() {
    return source instanceof ContiguousRegion memory
        ? new Footprint(memory.base, memory.address + origin, layout)
        : super.footprint();
  }
}
