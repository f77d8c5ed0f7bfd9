package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/** Short operands of many ranks travel unreduced through a tree, and are folded where they meet. */
final class GatheredFold {
  private GatheredFold() {}

  /** log2(p) levels. */
  static void reduce(Steps steps, Region in, Region out, Reduction reduction, int root) {
    Region blocks = TreeGather.run(steps, in, root);
    if (steps.self() == root) {
      fold(steps, blocks, steps.size() - root, steps.size(), out, reduction);
    }
  }

  /** Up the tree and down another, after which each rank folds its own prefix. */
  static void scan(Steps steps, Region in, Region out, Reduction reduction, boolean inclusive) {
    Region blocks = Regions.allocate(in.bytes() * steps.size());
    TreeGather.runForAll(steps, in, blocks);
    int operands = steps.self() + (inclusive ? 1 : 0);
    if (operands > 0) {
      fold(steps, blocks, 0, operands, out, reduction);
    }
  }

  /** Rank 0's operand is the block at {@code first}. */
  private static void fold(
      Steps steps, Region blocks, int first, int operands, Region out, Reduction reduction) {
    Region[] each = Slices.equal(blocks, steps.size());
    long bytes = each[0].bytes();
    Region sum = Regions.allocate(bytes);
    Fold fold = steps.fold(reduction, bytes);
    steps.copy(each[first % each.length], sum);
    for (int rank = 1; rank < operands; rank++) {
      steps.combine(fold, sum, each[(first + rank) % each.length], sum);
    }
    steps.copy(sum, out);
  }
}
