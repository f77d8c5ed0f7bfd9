package dev.huddlempi;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The last few views that a dialect asked for. Programs send the same arrays again and again, and
 * then allocate nothing for it. Threads share it without a lock: at worst one misses.
 */
final class RecentViews {
  /**
   * Keeps the cost low for programs that never repeat. A prime, so that no short cycle evades it.
   */
  private static final int MISSES_PER_ENTRY = 61;

  private static final Entry NONE = new Entry(null, 0, 0, Datatype.BYTE);

  // Fields, since a loop over them costs more to compile and to run than the look is worth.
  private Entry latest = NONE;
  private Entry second = NONE;
  private Entry third = NONE;
  private Entry fourth = NONE;
  private int missesToGo;

  private record View(Object buffer, Buf buf) {}

  /** Weak, so that it keeps no array alive that the program has dropped. */
  private static final class Entry extends WeakReference<View> {
    final long origin;
    final long count;
    final Datatype type;

    Entry(@Nullable View view, long origin, long count, Datatype type) {
      super(view);
      this.origin = origin;
      this.count = count;
      this.type = type;
    }

    @Nullable Buf viewOf(@Nullable Object buffer, long atOrigin, long items, Datatype ofType) {
      View view = count == items && type == ofType && origin == atOrigin ? get() : null;
      return view != null && view.buffer == buffer ? view.buf : null;
    }
  }

  @Nullable Buf find(@Nullable Object buffer, long origin, long count, Datatype type) {
    Buf found = latest.viewOf(buffer, origin, count, type);
    if (found == null) {
      found = second.viewOf(buffer, origin, count, type);
    }
    return found != null ? found : findOlder(buffer, origin, count, type);
  }

  private @Nullable Buf findOlder(@Nullable Object buffer, long origin, long count, Datatype type) {
    Buf found = third.viewOf(buffer, origin, count, type);
    return found != null ? found : fourth.viewOf(buffer, origin, count, type);
  }

  void add(Object buffer, long origin, Buf buf) {
    if (--missesToGo <= 0) {
      missesToGo = MISSES_PER_ENTRY;
      fourth = third;
      third = second;
      second = latest;
      latest = new Entry(new View(buffer, buf), origin, buf.count(), buf.type());
    }
  }
}
