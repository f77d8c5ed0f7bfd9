package dev.huddlempi.transport.memory;

import java.util.Arrays;
import java.util.function.IntToLongFunction;

/** Finds a position among parts that are packed one after another. */
final class PartIndex {
  private final long[] starts;

  PartIndex(int parts, IntToLongFunction partBytes) {
    starts = new long[parts + 1];
    for (int part = 0; part < parts; part++) {
      starts[part + 1] = Math.addExact(starts[part], partBytes.applyAsLong(part));
    }
  }

  long bytes() {
    return starts[starts.length - 1];
  }

  long start(int part) {
    return starts[part];
  }

  long bytesOf(int part) {
    return starts[part + 1] - starts[part];
  }

  /** The part that holds a position, or an empty one that starts there. */
  int partAt(long position) {
    int found = Arrays.binarySearch(starts, position);
    return found >= 0 ? found : -found - 2;
  }

  /** How much of the range from {@code position} to {@code end} lies in the part it starts in. */
  long bytesWithin(int part, long position, long end) {
    return Math.min(end, starts[part + 1]) - position;
  }
}
