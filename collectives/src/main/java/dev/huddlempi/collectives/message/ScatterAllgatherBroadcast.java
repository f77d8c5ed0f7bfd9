package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;

/**
 * Broadcast in which the root scatters the buffer, and each rank sends its slice to all others: p -
 * 1 messages a rank, and no rank sends more than twice the buffer.
 */
public final class ScatterAllgatherBroadcast {
  /** With fewer ranks, the root of a tree sends no more bytes than the root does here. */
  private static final int MIN_RANKS = 5;

  /** Shorter slices would cost more in messages than they save in bytes. */
  private static final int MIN_SLICE_BYTES = 32 * 1024;

  private ScatterAllgatherBroadcast() {}

  public static boolean suits(int ranks, long bytes) {
    return ranks >= MIN_RANKS && bytes >= (long) MIN_SLICE_BYTES * ranks;
  }

  public static void run(Steps steps, Region data, int root) {
    int self = steps.self();
    Region[] slices = Slices.balanced(data, steps.size(), 1);
    if (self == root) {
      LinearExchange.sendToOthers(steps, SendBlocks.of(slices));
    } else {
      steps.receive(slices[self], root);
      steps.awaitReceives();
      for (int peer = 0; peer < steps.size(); peer++) {
        if (peer != self) {
          steps.receive(slices[peer], peer);
        }
      }
    }
    LinearExchange.sendToOthers(steps, SendBlocks.toAllBut(root, slices[self]));
  }
}
