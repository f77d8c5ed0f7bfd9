package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.EventBytes;
import dev.huddlempi.trace.Kind;
import java.io.IOException;
import java.util.Objects;
import java.util.zip.CRC32;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.wire.DocumentContext;

/**
 * One excerpt of the queue: some events of one rank, in its order.
 *
 * <pre>
 * | int length | int CRC-32 | rank | event ... |
 * </pre>
 *
 * The two ints are little-endian, and describe the rest, which is {@link EventBytes}.
 */
final class Batch {
  /** As the rank of the events that end a journal. */
  static final int LAUNCHER = -1;

  final EventBytes events = new EventBytes();

  /** Takes the events of a batch. The arrays are used again for the next. */
  interface Listener {
    void on(int rank, Kind kind, long[] numbers, String[] texts) throws IOException;
  }

  void begin(int rank) {
    events.clear().addNumber(rank);
  }

  void appendTo(ExcerptAppender queue) {
    try (DocumentContext excerpt = queue.writingDocument()) {
      Objects.requireNonNull(excerpt.wire())
          .bytes()
          .writeInt(events.length())
          .writeInt(checksum())
          .write(events.array(), 0, events.length());
    }
  }

  private int checksum() {
    CRC32 checksum = new CRC32();
    checksum.update(events.array(), 0, events.length());
    return (int) checksum.getValue();
  }

  /** Returns false at the queue's end, and at an excerpt that is not as it was written. */
  boolean readFrom(ExcerptTailer queue) {
    try (DocumentContext excerpt = queue.readingDocument()) {
      if (!excerpt.isPresent()) {
        return false;
      }
      Bytes<?> bytes = Objects.requireNonNull(excerpt.wire()).bytes();
      int length = bytes.readInt();
      int written = bytes.readInt();
      if (length <= 0 || length > bytes.readRemaining()) {
        return false;
      }
      events.clear().extend(length);
      bytes.read(events.array(), 0, length);
      return written == checksum();
    }
  }

  void tell(Listener listener) throws IOException {
    int rank = (int) events.nextNumber();
    long[] numbers = new long[Kind.MOST_NUMBERS];
    String[] texts = new String[Kind.SITE.texts];
    while (events.hasNext()) {
      listener.on(rank, events.next(numbers, texts), numbers, texts);
    }
  }
}
