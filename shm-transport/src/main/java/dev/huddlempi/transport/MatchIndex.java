package dev.huddlempi.transport;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Hash tables over a {@link MatchQueue}, one for each kind of pattern. Entries that leave the queue
 * stay here until a search meets them, or the queue drops the whole index.
 */
final class MatchIndex<T> {
  /** Rebuilding costs one step per live entry, so it waits for several stale ones per live one. */
  private static final int STALE_FACTOR = 4 * MatchQueue.PATTERN_KINDS;

  private final List<Map<Key, Link<T>>> tables = new ArrayList<>();
  private final long[] indexedUpTo = new long[MatchQueue.PATTERN_KINDS];
  private long links;

  record Key(long context, int source, int tag) {
    static Key of(int kind, long context, int source, int tag) {
      return new Key(
          context,
          (kind & MatchQueue.WILD_SOURCE) == 0 ? source : Channel.ANY,
          (kind & MatchQueue.WILD_TAG) == 0 ? tag : Channel.ANY);
    }

    // A record's own methods are slow to link, and its hash lets sources and tags collide.
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key
          && context == key.context
          && source == key.source
          && tag == key.tag;
    }

    @Override
    public int hashCode() {
      return (Long.hashCode(context) * 31 + source) * 0x9e37_79b1 + tag;
    }
  }

  /** One of a circular list; the table points at the newest, whose successor is the oldest. */
  private static final class Link<T> {
    final MatchQueue.Entry<T> entry;
    final long order;
    Link<T> next = this;

    Link(MatchQueue.Entry<T> entry) {
      this.entry = entry;
      order = entry.order;
    }
  }

  MatchIndex() {
    for (int kind = 0; kind < MatchQueue.PATTERN_KINDS; kind++) {
      tables.add(new HashMap<>());
    }
  }

  /** Indexes, under one kind of pattern, the entries added since the last time. */
  void catchUp(int kind, MatchQueue.@Nullable Entry<T> last) {
    MatchQueue.Entry<T> oldest = null;
    for (var entry = last;
        entry != null && entry.order > indexedUpTo[kind];
        entry = entry.previous) {
      oldest = entry;
    }
    for (var entry = oldest; entry != null; entry = entry.next) {
      Link<T> link = new Link<>(entry);
      Link<T> newest =
          tables.get(kind).put(Key.of(kind, entry.context, entry.source, entry.tag), link);
      if (newest != null) {
        link.next = newest.next;
        newest.next = link;
      }
      indexedUpTo[kind] = entry.order;
      links++;
    }
  }

  MatchQueue.@Nullable Entry<T> first(int kind, Key key) {
    Link<T> newest = tables.get(kind).get(key);
    if (newest == null) {
      return null;
    }
    while (newest.next.order != newest.next.entry.order) {
      links--;
      if (newest.next == newest) {
        tables.get(kind).remove(key);
        return null;
      }
      newest.next = newest.next.next;
    }
    return newest.next.entry;
  }

  boolean isMostlyStale(int liveEntries) {
    return links > (long) STALE_FACTOR * liveEntries;
  }
}
