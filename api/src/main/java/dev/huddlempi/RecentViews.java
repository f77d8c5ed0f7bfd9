package dev.huddlempi;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The last few views that a dialect asked for. Programs send the same arrays again and again, and
 * then allocate nothing for it. Threads share it without a lock: at worst one misses.
 */
final class RecentViews {
  private static final int SIZE = 4;

  /**
   * Keeps the cost low for programs that never repeat. A prime, so that no cycle of calls evades
   * it.
   */
  private static final int MISSES_PER_ENTRY = 13;

  private final @Nullable Entry[] entries = new Entry[SIZE];
  private int next;
  private int misses;

  private record View(Object buffer, Buf buf) {}

  /** Weak, so that it keeps no array alive that the program has dropped. */
  private static final class Entry extends WeakReference<View> {
    final long origin;
    final long count;

    Entry(View view, long origin) {
      super(view);
      this.origin = origin;
      count = view.buf.count();
    }
  }

  @Nullable Buf find(@Nullable Object buffer, long origin, long count, Datatype type) {
    for (Entry entry : entries) {
      View view =
          entry != null && entry.count == count && entry.origin == origin ? entry.get() : null;
      if (view != null && view.buffer == buffer && view.buf.type() == type) {
        return view.buf;
      }
    }
    return null;
  }

  void add(Object buffer, long origin, Buf buf) {
    if (misses++ % MISSES_PER_ENTRY == 0) {
      entries[next++ & (SIZE - 1)] = new Entry(new View(buffer, buf), origin);
    }
  }
}
