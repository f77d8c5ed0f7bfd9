package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Working memory for a team's blocking reductions. Predefined operations reuse theirs. */
final class Folds {
  private final IdentityHashMap<Reduction, Kept> kept = new IdentityHashMap<>(2);
  private @Nullable Kept last;

  /** {@code bytes} is the vector size that the fold was made for. */
  private record Kept(Reduction reduction, long bytes, Fold fold) {}

  @SuppressWarnings("ReferenceEquality") // A different object only costs a lookup.
  Fold of(Reduction reduction, long bytes) {
    Kept known = last;
    return known != null && known.reduction == reduction && known.bytes >= bytes
        ? known.fold
        : find(reduction, bytes);
  }

  private Fold find(Reduction reduction, long bytes) {
    if (reduction.grainBytes() == 0) {
      return reduction.newFold(bytes);
    }
    Kept known = kept.get(reduction);
    if (known == null || known.bytes < bytes) {
      known = new Kept(reduction, bytes, reduction.newFold(bytes));
      kept.put(reduction, known);
    }
    last = known;
    return known.fold;
  }
}
