package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/** Gathers equal blocks up a binomial tree: log2(p) levels, whose messages double in length. */
public final class BinomialGather {
  /** Up to this many ranks, one receives from all others faster than a tree delivers. */
  private static final int MAX_LINEAR_RANKS = 16;

  /** Above this block size, forwarding a block costs more than the message that it saves. */
  private static final int MAX_BYTES = 2 * 1024;

  private BinomialGather() {}

  public static boolean suits(Steps steps, long blockBytes) {
    return steps.self() != Steps.NOT_A_PEER
        && steps.size() > MAX_LINEAR_RANKS
        && blockBytes <= MAX_BYTES;
  }

  /** At the root, returns the blocks of ranks root, root + 1, and so on, modulo the size. */
  static Region run(Steps steps, Region own, int root) {
    int size = steps.size();
    long bytes = own.bytes();
    int vrank = (steps.self() - root + size) % size;
    int span = vrank == 0 ? size : Integer.lowestOneBit(vrank);
    int subtree = Math.min(span, size - vrank);
    Region blocks = Regions.allocate(subtree * bytes);
    steps.copy(own, blocks.slice(0, bytes));
    for (int step = 1; step < subtree; step *= 2) {
      steps.receive(
          blocks.slice(step * bytes, Math.min(step, subtree - step) * bytes),
          (steps.self() + step) % size);
    }
    steps.awaitReceives();
    if (vrank != 0) {
      steps.send(blocks, (steps.self() - span + size) % size);
    }
    return blocks;
  }

  /** Gathers at rank 0 and broadcasts, so that every rank has all blocks in rank order. */
  public static void allgather(Steps steps, Region own, Region all) {
    Region blocks = run(steps, own, 0);
    if (steps.self() == 0) {
      steps.copy(blocks, all);
    }
    KnomialBroadcast.run(steps, all, 0);
  }
}
