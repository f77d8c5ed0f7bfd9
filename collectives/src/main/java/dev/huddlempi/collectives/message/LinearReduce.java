package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/**
 * Reduce in which the root receives and folds the operands in rank order: p - 1 messages, one after
 * another. The other ranks only send to it.
 */
public final class LinearReduce {
  private LinearReduce() {}

  /**
   * Folds {@code own} and one operand from each other peer. The result is written only after this
   * rank's earlier sends have completed, so it may overlap their buffers.
   */
  public static void atRoot(Steps steps, Region own, Region result, Reduction reduction) {
    long bytes = result.bytes();
    int last = steps.size() - 1;
    Region sum = last == 0 && steps.self() == 0 ? own : Regions.allocate(bytes);
    Region arriving = last == 0 ? Regions.EMPTY : Regions.allocate(bytes);
    Fold fold = steps.foldFor(reduction, bytes);
    Region left = operand(steps, 0, own, sum);
    for (int peer = 1; peer < last; peer++) {
      Region right = operand(steps, peer, own, arriving);
      steps.awaitReceives();
      steps.combine(fold, left, right, sum);
      left = sum;
    }
    Region right = last == 0 ? null : operand(steps, last, own, arriving);
    steps.awaitAll();
    if (right == null) {
      steps.copy(left, result);
    } else {
      steps.combine(fold, left, right, result);
    }
  }

  private static Region operand(Steps steps, int peer, Region own, Region room) {
    if (peer == steps.self()) {
      return own;
    }
    steps.receive(room, peer);
    return room;
  }
}
