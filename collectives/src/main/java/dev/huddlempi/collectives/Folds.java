package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Working memory for a team's blocking reductions. That of a predefined operation is kept. */
final class Folds {
  private final IdentityHashMap<Reduction, Fold> kept = new IdentityHashMap<>(2);
  private @Nullable Reduction lastReduction;
  private @Nullable Fold lastFold;

  @SuppressWarnings("ReferenceEquality") // A different object only costs a lookup.
  Fold of(Reduction reduction, long bytes) {
    Fold fold = lastFold;
    return fold != null && reduction == lastReduction ? fold : find(reduction, bytes);
  }

  private Fold find(Reduction reduction, long bytes) {
    if (reduction.grainBytes() == 0) {
      return reduction.newFold(bytes);
    }
    Fold fold = kept.get(reduction);
    if (fold == null) {
      fold = reduction.newFold(Long.MAX_VALUE);
      kept.put(reduction, fold);
    }
    lastFold = fold;
    lastReduction = reduction;
    return fold;
  }
}
