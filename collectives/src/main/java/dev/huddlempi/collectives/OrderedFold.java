package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;

/** One rank takes every peer's operand in rank order, and folds it in: p - 1 messages in a row. */
final class OrderedFold {
  private OrderedFold() {}

  /**
   * Folds {@code own}, at this rank's place, with one operand from each other peer. The result is
   * written only once all sends have left, so it may overlap what they send.
   */
  static void run(Steps steps, Region own, Region result, Reduction reduction) {
    long bytes = result.bytes();
    int last = steps.size() - 1;
    Region sum = last == 0 && steps.self() == 0 ? own : Regions.allocate(bytes);
    Region arriving = last == 0 ? Regions.EMPTY : Regions.allocate(bytes);
    Fold fold = steps.fold(reduction, bytes);
    Region left = operand(steps, 0, own, sum);
    for (int peer = 1; peer <= last; peer++) {
      Region right = operand(steps, peer, own, arriving);
      Region target = peer == last ? result : sum;
      if (peer == last) {
        steps.awaitAll();
      } else {
        steps.awaitReceives();
      }
      steps.combine(fold, left, right, target);
      left = sum;
    }
    if (last == 0) {
      steps.awaitAll();
      steps.copy(left, result);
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
