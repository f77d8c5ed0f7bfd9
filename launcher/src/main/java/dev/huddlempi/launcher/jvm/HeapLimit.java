package dev.huddlempi.launcher.jvm;

import java.util.List;

/**
 * The default limit of a rank's heap. A JVM takes up to a quarter of the machine's memory, so five
 * ranks that leak would exhaust the machine before any of them got an {@code OutOfMemoryError}.
 * Rank 0, which usually holds the input and the result, keeps its quarter. The others share 60%.
 */
final class HeapLimit {
  private static final double USUAL_PERCENT = 25;
  private static final double OTHERS_PERCENT = 60;
  private static final double LEAST_PERCENT = 0.5;

  private HeapLimit() {}

  static List<String> options(int rank, int size) {
    double percent = Math.max(LEAST_PERCENT, OTHERS_PERCENT / Math.max(1, size - 1));
    return rank == 0 || percent >= USUAL_PERCENT
        ? List.of()
        : List.of("-XX:MaxRAMPercentage=" + percent);
  }
}
