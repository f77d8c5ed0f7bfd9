package dev.huddlempi.trace.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.Objects;

/**
 * Encodes and decodes events. Rings and journals share the encoding, so the writer only copies.
 *
 * <pre>
 * | kind | numbers ... | length | UTF-8 | length | UTF-8 ... |
 * </pre>
 *
 * Each integer is a zigzag varint, as in Protocol Buffers.
 */
public final class EventBuffer {
  private static final int MAX_VARINT_BYTES = 10;
  private static final int DIGIT_BITS = 7;
  private static final int CONTINUATION_BIT = 1 << DIGIT_BITS;

  private byte[] bytes = new byte[256];
  private int length;
  private int position;

  public byte[] array() {
    return bytes;
  }

  public int length() {
    return length;
  }

  public EventBuffer clear() {
    length = 0;
    position = 0;
    return this;
  }

  /** Grows by {@code more} bytes, and returns the index in {@link #array} at which they start. */
  public int extend(int more) {
    reserve(more);
    length += more;
    return length - more;
  }

  private void reserve(int more) {
    if (bytes.length - length < more) {
      bytes = Arrays.copyOf(bytes, 2 * (length + more));
    }
  }

  public void add(EventKind kind, long[] numbers, String... texts) {
    addNumber(kind.ordinal());
    for (int i = 0; i < kind.numbers; i++) {
      addNumber(numbers[i]);
    }
    for (int i = 0; i < kind.texts; i++) {
      byte[] text = texts[i].getBytes(UTF_8);
      addNumber(text.length);
      int start = extend(text.length);
      System.arraycopy(text, 0, bytes, start, text.length);
    }
  }

  public void addNumber(long number) {
    reserve(MAX_VARINT_BYTES);
    long rest = number << 1 ^ number >> (Long.SIZE - 1);
    for (; rest >>> DIGIT_BITS != 0; rest >>>= DIGIT_BITS) {
      bytes[length++] = (byte) (rest | CONTINUATION_BIT);
    }
    bytes[length++] = (byte) rest;
  }

  public boolean hasNext() {
    return position < length;
  }

  /** Reads the next event's fields into the arrays. */
  public EventKind next(long[] numbers, String[] texts) {
    EventKind kind = EventKind.of((int) nextNumber());
    for (int i = 0; i < kind.numbers; i++) {
      numbers[i] = nextNumber();
    }
    for (int i = 0; i < kind.texts; i++) {
      int textBytes = (int) nextNumber();
      texts[i] =
          new String(
              bytes, Objects.checkFromIndexSize(position, textBytes, length), textBytes, UTF_8);
      position += textBytes;
    }
    return kind;
  }

  public long nextNumber() {
    long zigzag = 0;
    int digit = CONTINUATION_BIT;
    for (int shift = 0; (digit & CONTINUATION_BIT) != 0; shift += DIGIT_BITS) {
      digit = bytes[position++];
      zigzag |= (long) (digit & (CONTINUATION_BIT - 1)) << shift;
    }
    return zigzag >>> 1 ^ -(zigzag & 1);
  }
}
