package dev.huddlempi.trace.rank;

import dev.huddlempi.agrona.concurrent.ringbuffer.RingBuffer;
import dev.huddlempi.trace.EventBytes;
import dev.huddlempi.trace.Kind;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Writes a rank's events to its ring. It waits for room, so that none is dropped. */
final class Events {
  /** Keeps an event within an eighth of the smallest ring. */
  private static final int MOST_CHARS = 500;

  private static final long FULL_NANOS = 200_000;
  private static final String[] NO_TEXTS = {};

  private final @Nullable RingBuffer ring;
  private final EventBytes draft = new EventBytes();

  /** A job that is only replayed has no ring. */
  Events(@Nullable RingBuffer ring) {
    this.ring = ring;
  }

  static String shortened(String text) {
    return text.substring(0, Math.min(text.length(), MOST_CHARS));
  }

  void write(Kind kind, long... numbers) {
    write(kind, numbers, NO_TEXTS);
  }

  synchronized void write(Kind kind, long[] numbers, String... texts) {
    if (ring == null) {
      return;
    }
    for (int i = 0; i < texts.length; i++) {
      texts[i] = shortened(texts[i]);
    }
    draft.clear().add(kind, numbers, texts);
    int index;
    while ((index = ring.tryClaim(kind.ordinal() + 1, draft.length())) < 0) {
      LockSupport.parkNanos(FULL_NANOS);
    }
    ring.buffer().putBytes(index, draft.array(), 0, draft.length());
    ring.commit(index);
  }
}
