package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/** Gathers equal blocks up a binomial tree: log2(p) levels, whose messages double in length. */
final class TreeGather {
  /**
   * Up to here, one rank takes a message from each of the others in less time than the levels do.
   */
  private static final int MOST_DIRECT_RANKS = 16;

  /** Past this, passing a block on costs more than the message that it saves. */
  private static final int MOST_BYTES = 2 * 1024;

  private TreeGather() {}

  static boolean suits(Steps steps, long blockBytes) {
    return steps.self() != Steps.NOT_A_PEER
        && steps.size() > MOST_DIRECT_RANKS
        && blockBytes <= MOST_BYTES;
  }

  /** At the root, returns every rank's block: its own first, and then on round the ranks. */
  static Region run(Steps steps, Region own, int root) {
    int size = steps.size();
    long bytes = own.bytes();
    int place = (steps.self() - root + size) % size;
    int span = place == 0 ? size : Integer.lowestOneBit(place);
    int held = Math.min(span, size - place);
    Region blocks = Regions.allocate(held * bytes);
    steps.copy(own, blocks.slice(0, bytes));
    for (int step = 1; step < held; step *= 2) {
      steps.receive(
          blocks.slice(step * bytes, Math.min(step, held - step) * bytes),
          (steps.self() + step) % size);
    }
    steps.awaitReceives();
    if (place != 0) {
      steps.send(blocks, (steps.self() - span + size) % size);
    }
    return blocks;
  }

  /** Gives every rank all blocks, in rank order. */
  static void runForAll(Steps steps, Region own, Region all) {
    Region blocks = run(steps, own, 0);
    if (steps.self() == 0) {
      steps.copy(blocks, all);
    }
    TreeBroadcast.run(steps, all, 0);
  }
}
