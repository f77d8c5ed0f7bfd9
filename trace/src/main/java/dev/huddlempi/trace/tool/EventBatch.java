package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.format.EventBuffer;
import dev.huddlempi.trace.format.EventKind;
import java.io.IOException;
import java.util.Objects;
import java.util.zip.CRC32;
import net.openhft.chronicle.bytes.Bytes;
import net.openhft.chronicle.queue.ExcerptAppender;
import net.openhft.chronicle.queue.ExcerptTailer;
import net.openhft.chronicle.wire.DocumentContext;

/**
 * One excerpt of the Chronicle Queue: some events of one rank, in that rank's order.
 *
 * <pre>
 * | int length | int CRC-32 | rank | event ... |
 * </pre>
 *
 * The two ints are little-endian, and describe the rest, which an {@link EventBuffer} encodes.
 */
final class EventBatch {
  /** The rank that is recorded for the launcher's events, which end a journal. */
  static final int LAUNCHER = -1;

  final EventBuffer events = new EventBuffer();

  /** Receives the events of a batch. The arrays are reused for the next event. */
  interface Listener {
    void on(int rank, EventKind kind, long[] numbers, String[] texts) throws IOException;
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

  /** Returns false at the end of the queue, and at an excerpt that is damaged. */
  boolean readFrom(ExcerptTailer queue) {
    try (DocumentContext excerpt = queue.readingDocument()) {
      if (!excerpt.isPresent()) {
        return false;
      }
      Bytes<?> bytes = Objects.requireNonNull(excerpt.wire()).bytes();
      int length = bytes.readInt();
      int storedChecksum = bytes.readInt();
      if (length <= 0 || length > bytes.readRemaining()) {
        return false;
      }
      events.clear().extend(length);
      bytes.read(events.array(), 0, length);
      return storedChecksum == checksum();
    } catch (Exception damaged) {
      return false;
    }
  }

  void forEach(Listener listener) throws IOException {
    int rank = (int) events.nextNumber();
    long[] numbers = new long[EventKind.MAX_NUMBERS];
    String[] texts = new String[EventKind.SITE.texts];
    while (events.hasNext()) {
      listener.on(rank, events.next(numbers, texts), numbers, texts);
    }
  }
}
