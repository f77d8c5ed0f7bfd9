package dev.huddlempi.transport.memory;

import java.util.ArrayList;
import java.util.List;

/** Unlike layouts, one after another. */
final class SequenceLayout extends Layout {
  final long offset;
  final Layout[] parts;
  private final PartIndex index;

  private SequenceLayout(long offset, Layout[] parts, PartIndex index, long low, long high) {
    super(index.bytes(), low, high);
    this.offset = offset;
    this.parts = parts;
    this.index = index;
  }

  static Layout of(List<Layout> list) {
    Layout[] parts = list.toArray(new Layout[0]);
    long low = Long.MAX_VALUE;
    long high = Long.MIN_VALUE;
    for (Layout part : parts) {
      low = Math.min(low, part.low());
      high = Math.max(high, part.high());
    }
    return new SequenceLayout(
        0, parts, new PartIndex(parts.length, i -> parts[i].bytes()), low, high);
  }

  @Override
  public Layout shifted(long distance) {
    return new SequenceLayout(
        Math.addExact(offset, distance),
        parts,
        index,
        Math.addExact(low(), distance),
        Math.addExact(high(), distance));
  }

  @Override
  public boolean isAscending() {
    for (int part = 0; part < parts.length; part++) {
      if (!parts[part].isAscending() || (part > 0 && parts[part].low() < parts[part - 1].high())) {
        return false;
      }
    }
    return true;
  }

  @Override
  Layout cut(long position, long length) {
    List<Layout> kept = new ArrayList<>();
    long end = position + length;
    for (int part = index.partAt(position); index.start(part) < end; part++) {
      long from = Math.max(position, index.start(part));
      kept.add(parts[part].range(from - index.start(part), index.bytesWithin(part, from, end)));
    }
    return sequence(kept).shifted(offset);
  }

  @Override
  void visit(long origin, long start, long position, long length, RunVisitor visitor) {
    long at = position;
    for (int part = index.partAt(position); at < position + length; part++) {
      long bytes = index.bytesWithin(part, at, position + length);
      parts[part].visit(
          origin + offset, start + index.start(part), at - index.start(part), bytes, visitor);
      at += bytes;
    }
  }
}
