package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/** Each rank extends its predecessor's prefix and passes it on: p - 1 messages in a row. */
final class ChainScan {
  private ChainScan() {}

  /** An exclusive scan leaves rank 0's result alone. */
  static void run(Steps steps, Region in, Region out, Reduction reduction, boolean inclusive) {
    int self = steps.self();
    boolean last = self == steps.size() - 1;
    Region extended = in;
    if (self > 0) {
      Region prefix = Regions.allocate(in.bytes());
      Region target = inclusive ? out : Regions.allocate(last ? 0 : in.bytes());
      Fold fold = steps.fold(reduction, in.bytes());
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
