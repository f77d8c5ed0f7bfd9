package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/**
 * Reduce-scatter in which each rank receives its slice of every operand and folds it: p - 1
 * messages a rank. A gather or allgather of the slices makes it a reduce or allreduce.
 */
public final class LinearReduceScatter {
  /** From this slice size, sharing the folding repays a message between every pair of ranks. */
  private static final int MIN_SLICE_BYTES = 8 * 1024;

  /** From this vector size, one rank is too slow to receive all operands, however many they are. */
  private static final int ALWAYS_SLICED_BYTES = 64 * 1024;

  private LinearReduceScatter() {}

  /** Whether a reduce or allreduce of this size should be done in slices. */
  public static boolean suits(int ranks, Reduction reduction, long bytes) {
    return reduction.splitUnitBytes() > 0
        && bytes >= Math.min(ALWAYS_SLICED_BYTES, (long) MIN_SLICE_BYTES * ranks);
  }

  public static void run(Steps steps, Region[] slices, Region result, Reduction reduction) {
    LinearExchange.sendToOthers(steps, SendBlocks.of(slices));
    LinearReduce.atRoot(steps, slices[steps.self()], result, reduction);
  }

  public static void thenGather(Steps steps, Region in, Region out, Reduction reduction, int root) {
    Region[] slices = Slices.balanced(in, steps.size(), reduction.splitUnitBytes());
    if (steps.self() == root) {
      Region[] results = Slices.balanced(out, steps.size(), reduction.splitUnitBytes());
      run(steps, slices, results[root], reduction);
      LinearExchange.receiveAll(steps, null, ReceiveBlocks.of(results));
    } else {
      Region result = Regions.allocate(slices[steps.self()].bytes());
      run(steps, slices, result, reduction);
      steps.send(result, root);
    }
  }

  public static void thenAllgather(Steps steps, Region in, Region out, Reduction reduction) {
    Region[] results = Slices.balanced(out, steps.size(), reduction.splitUnitBytes());
    Region own = results[steps.self()];
    run(steps, Slices.balanced(in, steps.size(), reduction.splitUnitBytes()), own, reduction);
    LinearExchange.run(steps, SendBlocks.toAllBut(steps.self(), own), ReceiveBlocks.of(results));
  }
}
