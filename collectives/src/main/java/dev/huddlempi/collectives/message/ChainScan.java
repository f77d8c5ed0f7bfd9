package dev.huddlempi.collectives.message;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.Steps;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/**
 * Scan along a chain: each rank receives the result of the ranks before it, adds its own operand
 * and sends that on. It takes p - 1 messages, one after another.
 */
public final class ChainScan {
  private ChainScan() {}

  /** An exclusive scan does not write {@code out} at rank 0. */
  public static void run(
      Steps steps, Region in, Region out, Reduction reduction, boolean inclusive) {
    int self = steps.self();
    boolean last = self == steps.size() - 1;
    Region extended = in;
    if (self > 0) {
      Region prefix = Regions.allocate(in.bytes());
      Region target = inclusive ? out : Regions.allocate(last ? 0 : in.bytes());
      Fold fold = steps.foldFor(reduction, in.bytes());
      steps.receive(prefix, self - 1);
      steps.awaitReceives();
      steps.combine(fold, prefix, in, target);
      if (!inclusive) {
        steps.copy(prefix, out);
      }
      extended = target;
    } else if (inclusive) {
      steps.copy(in, out);
    }
    if (!last) {
      steps.send(extended, self + 1);
    }
  }
}
