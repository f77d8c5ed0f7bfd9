package dev.huddlempi.transport.protocol;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hash table from a pattern to a {@link MatchQueue}'s entries with it, oldest first. Entries that
 * leave the queue stay here until a search meets them, or the queue drops the whole index.
 *
 * <p>It is kept in arrays, since collecting an object or two per entry would double the cost of a
 * deep queue. Nodes are numbered from 1. A pattern's first node also heads its list, for good.
 */
final class MatchIndex<T> {
  /** The index is dropped at this many stale nodes per live entry, which pays for rebuilding it. */
  private static final int STALE_FACTOR = 4 * MatchQueue.PATTERN_KINDS;

  private static final int NONE = 0;
  private static final int FIRST_CAPACITY = 64;

  /** Tags that differ only in these low bits get neighbouring buckets, and share cache lines. */
  private static final int NEIGHBOUR_BITS = 6;

  private final long[] indexedUpTo = new long[MatchQueue.PATTERN_KINDS];
  private final List<MatchQueue.@Nullable Entry<T>> entries = new ArrayList<>();
  private int[] buckets = new int[FIRST_CAPACITY];
  private long[] orders = new long[FIRST_CAPACITY];
  private int[] younger = new int[FIRST_CAPACITY];

  // These five are used only by the nodes that head a pattern's list.
  private long[] contexts = new long[FIRST_CAPACITY];
  private long[] sourcesAndTags = new long[FIRST_CAPACITY];
  private int[] nextInBucket = new int[FIRST_CAPACITY];
  private int[] oldest = new int[FIRST_CAPACITY];
  private int[] newest = new int[FIRST_CAPACITY];

  MatchIndex() {
    entries.add(null);
  }

  /** Indexes, under one kind of pattern, the entries added since the last time. */
  void addNewEntries(int kind, MatchQueue.@Nullable Entry<T> last) {
    MatchQueue.Entry<T> earliest = null;
    for (var entry = last;
        entry != null && entry.order > indexedUpTo[kind];
        entry = entry.previous) {
      earliest = entry;
    }
    for (var entry = earliest; entry != null; entry = entry.next) {
      add(entry, pattern(kind, entry.source, entry.tag));
      indexedUpTo[kind] = entry.order;
    }
  }

  private void add(MatchQueue.Entry<T> entry, long pattern) {
    int node = entries.size();
    if (node == buckets.length) {
      grow();
    }
    entries.add(entry);
    orders[node] = entry.order;
    int head = headOf(entry.context, pattern);
    if (head == NONE) {
      head = node;
      contexts[head] = entry.context;
      sourcesAndTags[head] = pattern;
      putInBucket(head);
    }
    if (oldest[head] == NONE) {
      oldest[head] = node;
    } else {
      younger[newest[head]] = node;
    }
    newest[head] = node;
  }

  /** The earliest queued entry that is indexed under an envelope with a kind's wildcards put in. */
  MatchQueue.@Nullable Entry<T> first(int kind, long context, int source, int tag) {
    int head = headOf(context, pattern(kind, source, tag));
    for (int node = oldest[head]; node != NONE; node = younger[node]) {
      MatchQueue.Entry<T> entry = entries.get(node);
      if (entry != null && entry.order == orders[node]) {
        return entry;
      }
      entries.set(node, null);
      oldest[head] = younger[node];
    }
    return null;
  }

  boolean isMostlyStale(int liveEntries) {
    return entries.size() > (long) STALE_FACTOR * liveEntries;
  }

  private static long pattern(int kind, int source, int tag) {
    long high = (kind & MatchQueue.WILD_SOURCE) == 0 ? source : MatchingContext.ANY;
    int low = (kind & MatchQueue.WILD_TAG) == 0 ? tag : MatchingContext.ANY;
    return high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  private int headOf(long context, long pattern) {
    int head = buckets[bucketOf(context, pattern)];
    while (head != NONE && (sourcesAndTags[head] != pattern || contexts[head] != context)) {
      head = nextInBucket[head];
    }
    return head;
  }

  private int bucketOf(long context, long pattern) {
    long mixed =
        (context * 0x9e37_79b9_7f4a_7c15L ^ pattern >>> NEIGHBOUR_BITS) * 0xbf58_476d_1ce4_e5b9L;
    return (int) ((mixed >>> Integer.SIZE) + pattern) & (buckets.length - 1);
  }

  private void putInBucket(int head) {
    int bucket = bucketOf(contexts[head], sourcesAndTags[head]);
    nextInBucket[head] = buckets[bucket];
    buckets[bucket] = head;
  }

  private void grow() {
    int capacity = 2 * buckets.length;
    buckets = new int[capacity];
    orders = Arrays.copyOf(orders, capacity);
    younger = Arrays.copyOf(younger, capacity);
    contexts = Arrays.copyOf(contexts, capacity);
    sourcesAndTags = Arrays.copyOf(sourcesAndTags, capacity);
    nextInBucket = new int[capacity];
    oldest = Arrays.copyOf(oldest, capacity);
    newest = Arrays.copyOf(newest, capacity);
    for (int node = 1; node < entries.size(); node++) {
      if (newest[node] != NONE) {
        putInBucket(node);
      }
    }
  }
}
