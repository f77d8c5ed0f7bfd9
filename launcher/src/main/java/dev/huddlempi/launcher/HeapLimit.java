package dev.huddlempi.launcher;

import java.util.List;

/**
 * The default limit of a rank's heap. A JVM takes up to a quarter of the machine's memory, so five
 * ranks that leak would exhaust the machine before any of them got an {@code OutOfMemoryError}.
 * Rank 0, which usually holds the input and the result, keeps its quarter. The others share 60%.
 */
final class HeapLimit {
  /** The share of the other ranks together, in quarters of the machine's memory. */
  private static final double OTHERS_QUARTERS = 2.4;

  private static final long MIN_MEBIBYTES = 64;

  private HeapLimit() {}

  static List<String> options(int rank, int size) {
    if (rank == 0 || size - 1 <= OTHERS_QUARTERS) {
      return List.of();
    }
    // The launcher's own limit is the JVM's default, which also knows a container's memory.
    long quarter = Runtime.getRuntime().maxMemory() >> 20;
    long share = (long) (quarter * OTHERS_QUARTERS / (size - 1));
    return List.of("-Xmx" + Math.max(MIN_MEBIBYTES, share) + "m");
  }
}
