package dev.huddlempi.trace.rank;

import dev.huddlempi.agrona.concurrent.ringbuffer.RingBuffer;
import dev.huddlempi.trace.format.EventBuffer;
import dev.huddlempi.trace.format.EventKind;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Writes a rank's events to its ring. It waits for room, so that none is dropped. */
final class EventWriter {
  /** Keeps an event within an eighth of the smallest ring, which is Agrona's limit for a record. */
  private static final int MAX_CHARS = 500;

  private static final long RETRY_NANOS = 200_000;
  private static final String[] NO_TEXTS = {};

  private final @Nullable RingBuffer ring;
  private final EventBuffer encoded = new EventBuffer();

  /** A job that is only replayed has no ring. */
  EventWriter(@Nullable RingBuffer ring) {
    this.ring = ring;
  }

  static String truncate(String text) {
    return text.substring(0, Math.min(text.length(), MAX_CHARS));
  }

  void write(EventKind kind, long... numbers) {
    write(kind, numbers, NO_TEXTS);
  }

  synchronized void write(EventKind kind, long[] numbers, String... texts) {
    if (ring == null) {
      return;
    }
    for (int i = 0; i < texts.length; i++) {
      texts[i] = truncate(texts[i]);
    }
    encoded.clear().add(kind, numbers, texts);
    int index;
    while ((index = ring.tryClaim(kind.ordinal() + 1, encoded.length())) < 0) {
      LockSupport.parkNanos(RETRY_NANOS);
    }
    ring.buffer().putBytes(index, encoded.array(), 0, encoded.length());
    ring.commit(index);
  }
}
