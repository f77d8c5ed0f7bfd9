package dev.huddlempi.transport.protocol;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A queue of posted receives or of unexpected messages, in the order they came. Most searches end
 * near the front, so the first entries are scanned. A search that gets further brings a hash index
 * up to date and uses that. Either way it takes constant time, amortised.
 */
public abstract class MatchQueue<T> {
  private static final int SCANNED = 8;

  /** Wildcards make four kinds of pattern, numbered by these bits. */
  static final int WILD_SOURCE = 1;

  static final int WILD_TAG = 2;
  static final int PATTERN_KINDS = 4;

  private @Nullable Entry<T> first;
  private @Nullable Entry<T> last;
  private long added;
  private int size;
  private @Nullable MatchIndex<T> index;

  /** An item's envelope and its place in a queue. */
  public static final class Entry<T> {
    public final T item;
    long context;
    int source;
    int tag;

    /** Grows along the queue; 0 when not queued. */
    long order;

    @Nullable Entry<T> previous;
    @Nullable Entry<T> next;

    Entry(T item) {
      this.item = item;
    }

    void set(long newContext, int newSource, int newTag) {
      context = newContext;
      source = newSource;
      tag = newTag;
    }

    boolean isQueued() {
      return order != 0;
    }

    /** Either side may hold wildcards. */
    boolean matches(long otherContext, int otherSource, int otherTag) {
      return context == otherContext && agree(source, otherSource) && agree(tag, otherTag);
    }

    private static boolean agree(int one, int other) {
      return one == other || one == MatchingContext.ANY || other == MatchingContext.ANY;
    }
  }

  /** Holds receives: each is indexed under its own pattern, and a message tries all four. */
  static final class Posted<T> extends MatchQueue<T> {
    @Override
    @Nullable Entry<T> lookUp(MatchIndex<T> indexed, long context, int source, int tag) {
      indexed.addNewEntries(0, last());
      Entry<T> earliest = null;
      for (int kind = 0; kind < PATTERN_KINDS; kind++) {
        Entry<T> found = indexed.first(kind, context, source, tag);
        if (found != null && (earliest == null || found.order < earliest.order)) {
          earliest = found;
        }
      }
      return earliest;
    }
  }

  abstract @Nullable Entry<T> lookUp(MatchIndex<T> indexed, long context, int source, int tag);

  final @Nullable Entry<T> last() {
    return last;
  }

  public final boolean isEmpty() {
    return first == null;
  }

  public final int size() {
    return size;
  }

  /** Whether the earliest entry names this source, in any context. It is only a hint. */
  public final boolean startsWith(int source) {
    return first != null && first.source == source;
  }

  /** The earliest items, up to a number of them. */
  public final List<T> earliest(int most) {
    List<T> items = new ArrayList<>();
    for (Entry<T> entry = first; entry != null && items.size() < most; entry = entry.next) {
      items.add(entry.item);
    }
    return items;
  }

  final void add(Entry<T> entry) {
    entry.order = ++added;
    if (last == null) {
      first = entry;
    } else {
      entry.previous = last;
      last.next = entry;
    }
    last = entry;
    size++;
  }

  /** The earliest entry that matches. */
  public final @Nullable Entry<T> find(long context, int source, int tag) {
    Entry<T> entry = first;
    for (int scanned = 0; entry != null && !entry.matches(context, source, tag); scanned++) {
      if (scanned == SCANNED) {
        if (index == null) {
          index = new MatchIndex<>();
        }
        return lookUp(index, context, source, tag);
      }
      entry = entry.next;
    }
    return entry;
  }

  /** Whether some entry matches; also true if there are too many to tell at once. */
  public final boolean mayMatch(long context, int source, int tag) {
    return size > SCANNED || find(context, source, tag) != null;
  }

  /** Removes and returns the earliest item that matches. */
  final @Nullable T take(long context, int source, int tag) {
    Entry<T> entry = find(context, source, tag);
    if (entry == null) {
      return null;
    }
    remove(entry);
    return entry.item;
  }

  void remove(Entry<T> entry) {
    Entry<T> previous = entry.previous;
    Entry<T> next = entry.next;
    if (previous == null) {
      first = next;
    } else {
      previous.next = next;
    }
    if (next == null) {
      last = previous;
    } else {
      next.previous = previous;
    }
    entry.previous = null;
    entry.next = null;
    entry.order = 0;
    size--;
    if (index != null && index.isMostlyStale(size)) {
      index = null;
    }
  }
}
