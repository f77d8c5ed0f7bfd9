package dev.huddlempi.transport;

import org.jspecify.annotations.Nullable;

/** Looks for an unexpected message, and keeps the first that it finds. */
final class Probe implements Goal {
  private final MatchQueue.Unexpected queue;
  private final long context;
  private final int source;
  private final int tag;
  private final boolean claim;
  private @Nullable Arrival found;

  Probe(MatchQueue.Unexpected queue, long context, int source, int tag, boolean claim) {
    this.queue = queue;
    this.context = context;
    this.source = source;
    this.tag = tag;
    this.claim = claim;
  }

  @Override
  public boolean isMet() {
    MatchQueue.Entry<Arrival> entry = found == null ? queue.find(context, source, tag) : null;
    if (entry != null) {
      found = entry.item;
      if (claim) {
        queue.remove(entry);
      }
    }
    return found != null;
  }

  @Nullable Arrival found() {
    return found;
  }
}
