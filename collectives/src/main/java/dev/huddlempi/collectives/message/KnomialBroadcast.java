package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;

/** Broadcast down a k-nomial tree: log_k(p) levels, each moving the whole buffer. */
public final class KnomialBroadcast {
  /** Sending a short message takes much less time than its delivery, so a wide tree is faster. */
  static final int SHORT_RADIX = 8;

  private static final int SHORT_BYTES = 4 * 1024;

  private KnomialBroadcast() {}

  public static void run(Steps steps, Region data, int root) {
    int radix = data.bytes() <= SHORT_BYTES ? SHORT_RADIX : 2;
    if (steps.self() != root) {
      steps.receive(data, parent(steps, root, radix));
      steps.awaitReceives();
    }
    sendToChildren(steps, data, root, radix);
  }

  static int parent(Steps steps, int root, int radix) {
    int size = steps.size();
    int vrank = (steps.self() - root + size) % size;
    return (vrank - vrank % (span(vrank, size, radix) * radix) + root) % size;
  }

  static void sendToChildren(Steps steps, Region data, int root, int radix) {
    int size = steps.size();
    int vrank = (steps.self() - root + size) % size;
    for (int step = span(vrank, size, radix) / radix; step > 0; step /= radix) {
      for (int child = vrank + step; child < size && child < vrank + step * radix; child += step) {
        steps.send(data, (child + root) % size);
        if (radix != SHORT_RADIX) {
          // Long messages in flight together would share the link, and delay the largest subtree.
          steps.awaitAll();
        }
      }
    }
  }

  /** The most ranks in the subtree of a virtual rank, which is a rank counted from the root. */
  private static int span(int vrank, int size, int radix) {
    int span = 1;
    while (span < size && vrank % (span * radix) == 0) {
      span *= radix;
    }
    return span;
  }
}
