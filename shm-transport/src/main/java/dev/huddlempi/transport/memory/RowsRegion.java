package dev.huddlempi.transport.memory;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a two-dimensional array, one after another. Each copy looks its rows up anew, since
 * the program may have swapped or replaced them. Only their lengths are fixed.
 */
final class RowsRegion extends Region {
  private final @Nullable Object[] rows;
  private final int elementBytes;
  private final PartIndex index;

  RowsRegion(@Nullable Object[] rows, int elementBytes, PartIndex index) {
    super(index.bytes());
    this.rows = rows;
    this.elementBytes = elementBytes;
    this.index = index;
  }

  /** Null if the row no longer has its length. */
  private @Nullable Region memoryOf(int row) {
    Object array = rows[row];
    Region memory = array == null ? null : Regions.ofArray(array);
    return memory != null && memory.bytes() == index.bytesOf(row) ? memory : null;
  }

  private String describeChange(int row) {
    Object array = rows[row];
    String now = array == null ? "is null" : "has length " + Array.getLength(array);
    return "a matrix whose row %s had length %s when its Buf was made, and %s now."
            .formatted(row, index.bytesOf(row) / elementBytes, now)
        + " Make a new Buf after such a change.";
  }

  @Override
  @Nullable String defectIn(long position, long length) {
    for (int row = index.partAt(position); index.start(row) < position + length; row++) {
      if (memoryOf(row) == null) {
        return describeChange(row);
      }
    }
    return null;
  }

  @Override
  void transfer(
      Direction direction, long position, long length, @Nullable Object packedBase, long packed) {
    long at = position;
    for (int row = index.partAt(position); at < position + length; row++) {
      long bytes = index.bytesWithin(row, at, position + length);
      Region memory = memoryOf(row);
      if (memory == null) {
        skipCopy(describeChange(row), direction, bytes, packedBase, packed + at - position);
      } else {
        memory.transfer(
            direction, at - index.start(row), bytes, packedBase, packed + at - position);
      }
      at += bytes;
    }
  }
}
