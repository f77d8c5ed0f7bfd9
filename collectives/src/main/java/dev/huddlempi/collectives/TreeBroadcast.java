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
    int radix = data.bytes() <= SHORT_BYTES ? SHORT_RADIX : 2;
    if (steps.self() != root) {
      steps.receive(data, parent(steps, root, radix));
      steps.awaitReceives();
    }
    sendToChildren(steps, data, root, radix);
  }

  /** For a blocking call in which a rank learns from its parent what it passes on. */
  static void runShort(Steps steps, LongFunction<Region> room, Supplier<Region> data, int root) {
    if (steps.self() != root) {
      steps.receive(room, parent(steps, root, SHORT_RADIX));
      steps.awaitReceives();
    }
    sendToChildren(steps, data.get(), root, SHORT_RADIX);
  }

  private static int parent(Steps steps, int root, int radix) {
    int size = steps.size();
    int place = (steps.self() - root + size) % size;
    return (place - place % (span(place, size, radix) * radix) + root) % size;
  }

  private static void sendToChildren(Steps steps, Region data, int root, int radix) {
    int size = steps.size();
    int place = (steps.self() - root + size) % size;
    for (int step = span(place, size, radix) / radix; step > 0; step /= radix) {
      for (int child = place + step; child < size && child < place + step * radix; child += step) {
        steps.send(data, (child + root) % size);
      }
    }
  }

  /** How many places, counted from the root, the subtree under a place covers at most. */
  private static int span(int place, int size, int radix) {
    int span = 1;
    while (span < size && place % (span * radix) == 0) {
      span *= radix;
    }
    return span;
  }
}
