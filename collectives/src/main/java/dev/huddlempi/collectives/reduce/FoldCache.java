package dev.huddlempi.collectives.reduce;

import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps the working memory of a team's predefined reductions between blocking calls. */
public final class FoldCache {
  private final IdentityHashMap<Reduction, Entry> entries = new IdentityHashMap<>(2);
  private @Nullable Entry last;

  /** {@code bytes} is the vector size that the fold was made for. */
  private record Entry(Reduction reduction, long bytes, Fold fold) {}

  @SuppressWarnings("ReferenceEquality") // An equal but different object only costs a lookup.
  public Fold of(Reduction reduction, long bytes) {
    Entry entry = last;
    return entry != null && entry.reduction == reduction && entry.bytes >= bytes
        ? entry.fold
        : find(reduction, bytes);
  }

  private Fold find(Reduction reduction, long bytes) {
    if (reduction.splitUnitBytes() == 0) {
      return reduction.newFold(bytes);
    }
    Entry entry = entries.get(reduction);
    if (entry == null || entry.bytes < bytes) {
      entry = new Entry(reduction, bytes, reduction.newFold(bytes));
      entries.put(reduction, entry);
    }
    last = entry;
    return entry.fold;
  }
}
