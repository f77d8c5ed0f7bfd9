package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import java.util.function.LongFunction;
import java.util.function.Supplier;

/** Broadcast down a k-nomial tree: log_k(p) levels, each moving the whole buffer. */
final class TreeBroadcast {
  /** A short message costs its sender a fraction of a hop, so a wide tree is the faster one. */
  private static final int SHORT_RADIX = 8;

  private static final int SHORT_BYTES = 4 * 1024;

  private TreeBroadcast() {}

  static void run(Steps steps, Region data, int root) {
    run(steps, bytes -> data, () -> data, root, data.bytes() <= SHORT_BYTES ? SHORT_RADIX : 2);
  }

  /** For a blocking call in which a rank learns from its parent what it passes on. */
  static void runShort(Steps steps, LongFunction<Region> room, Supplier<Region> data, int root) {
    run(steps, room, data, root, SHORT_RADIX);
  }

  private static void run(
      Steps steps, LongFunction<Region> room, Supplier<Region> data, int root, int radix) {
    int size = steps.size();
    int place = (steps.self() - root + size) % size;
    int span = 1;
    while (span < size && place % (span * radix) == 0) {
      span *= radix;
    }
    if (place != 0) {
      steps.receive(room, (place - place % (span * radix) + root) % size);
      steps.awaitReceives();
    }
    for (int step = span / radix; step > 0; step /= radix) {
      for (int child = place + step; child < Math.min(size, place + step * radix); child += step) {
        steps.send(data.get(), (child + root) % size);
      }
    }
  }
}
