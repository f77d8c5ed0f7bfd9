package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/**
 * Reduce and scan of short vectors on many ranks. The operands are gathered unreduced up a binomial
 * tree, in log2(p) levels, and then folded in rank order.
 */
public final class GatherReduce {
  private GatherReduce() {}

  public static void reduce(Steps steps, Region in, Region out, Reduction reduction, int root) {
    Region blocks = BinomialGather.run(steps, in, root);
    if (steps.self() == root) {
      fold(steps, blocks, steps.size() - root, steps.size(), out, reduction);
    }
  }

  /** Every rank gets all operands, in 2 log p levels, and folds those up to its own. */
  public static void scan(
      Steps steps, Region in, Region out, Reduction reduction, boolean inclusive) {
    Region blocks = Regions.allocate(in.bytes() * steps.size());
    BinomialGather.allgather(steps, in, blocks);
    int operands = steps.self() + (inclusive ? 1 : 0);
    if (operands > 0) {
      fold(steps, blocks, 0, operands, out, reduction);
    }
  }

  /** Folds the operands of the lowest ranks. Rank 0's is block number {@code first}. */
  private static void fold(
      Steps steps, Region blocks, int first, int operands, Region out, Reduction reduction) {
    Region[] each = Slices.equal(blocks, steps.size());
    long bytes = each[0].bytes();
    Region sum = Regions.allocate(bytes);
    Fold fold = steps.foldFor(reduction, bytes);
    steps.copy(each[first % each.length], sum);
    for (int rank = 1; rank < operands; rank++) {
      steps.combine(fold, sum, each[(first + rank) % each.length], sum);
    }
    steps.copy(sum, out);
  }
}
