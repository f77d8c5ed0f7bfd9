package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;

/**
 * The root gives each rank a slice, which that passes to all others: p - 1 messages a rank, and no
 * rank sends more than twice the buffer.
 */
final class SlicedBroadcast {
  /** With fewer ranks, a tree has the root send no more than this does. */
  private static final int LEAST_RANKS = 5;

  /** Shorter slices would cost more in messages than they save in bytes. */
  private static final int LEAST_SLICE_BYTES = 32 * 1024;

  private SlicedBroadcast() {}

  static boolean suits(int ranks, long bytes) {
    return ranks >= LEAST_RANKS && bytes >= (long) LEAST_SLICE_BYTES * ranks;
  }

  static void run(Steps steps, Region data, int root) {
    int self = steps.self();
    Region[] slices = Slices.even(data, steps.size(), 1);
    if (self == root) {
      DirectExchange.sendToOthers(steps, Outgoing.of(slices));
    } else {
      steps.receive(slices[self], root);
      steps.awaitReceives();
      for (int peer = 0; peer < steps.size(); peer++) {
        if (peer != self) {
          steps.receive(slices[peer], peer);
        }
      }
    }
    DirectExchange.sendToOthers(steps, Outgoing.toAllBut(root, slices[self]));
  }
}
