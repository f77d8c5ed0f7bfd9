package dev.huddlempi;

/**
 * Gets the shared memory of closed windows freed. A mapping ends only when a garbage collection
 * finds that the program no longer refers to it, and mappings prompt no collection themselves.
 */
final class DroppedMappings {
  private static final long LEAST_BYTES = 64L << 20;

  private static long bytesSinceCollection;
  private static long limit = LEAST_BYTES;

  private DroppedMappings() {}

  static synchronized void add(long bytes) {
    bytesSinceCollection += bytes;
    if (bytesSinceCollection >= limit) {
      System.gc();
      bytesSinceCollection = 0;
      // A collection takes time in proportion to the live heap, so a large heap has them less
      // often.
      Runtime runtime = Runtime.getRuntime();
      limit = Math.max(LEAST_BYTES, runtime.totalMemory() - runtime.freeMemory());
    }
  }
}
