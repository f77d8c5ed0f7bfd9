package dev.huddlempi.transport.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Separate regions, such as the rows of a matrix, one after another. */
final class JoinedRegion extends Region {
  private final List<Region> parts;
  private final PartIndex index;

  private JoinedRegion(List<Region> parts, PartIndex index) {
    super(index.bytes());
    this.parts = parts;
    this.index = index;
  }

  static Region of(List<Region> all) {
    List<Region> parts = new ArrayList<>(all);
    parts.removeIf(part -> part.bytes() == 0);
    return parts.size() == 1
        ? parts.get(0)
        : new JoinedRegion(parts, new PartIndex(parts.size(), part -> parts.get(part).bytes()));
  }

  @Override
  void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed) {
    long at = position;
    for (int part = index.partAt(position); at < position + length; part++) {
      long bytes = index.bytesWithin(part, at, position + length);
      parts
          .get(part)
          .transfer(direction, at - index.start(part), bytes, packedBase, packed + at - position);
      at += bytes;
    }
  }
}
