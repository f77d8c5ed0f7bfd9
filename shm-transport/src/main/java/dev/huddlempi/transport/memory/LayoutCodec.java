package dev.huddlempi.transport.memory;

import dev.huddlempi.agrona.collections.LongArrayList;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * A layout as words that can go to another rank. They keep its nesting, so a regular pattern takes
 * a few, however many runs it has.
 *
 * <pre>
 *  run:      | bytes    | offset |
 *  repeat:   | REPEAT   | offset | count | stride | item ...
 *  sequence: | SEQUENCE | offset | parts | part ... | part ...
 * </pre>
 */
public final class LayoutCodec {
  static final long REPEAT = -1;
  static final long SEQUENCE = -2;

  private LayoutCodec() {}

  public static long[] encode(Layout layout) {
    LongArrayList words = new LongArrayList();
    layout.encode(words);
    return words.toLongArray();
  }

  public static Layout decode(long[] words) {
    return read(LongBuffer.wrap(words));
  }

  private static Layout read(LongBuffer words) {
    long kind = words.get();
    long offset = words.get();
    if (kind == REPEAT) {
      return new RepeatLayout(offset, words.get(), words.get(), read(words));
    }
    if (kind == SEQUENCE) {
      Layout[] parts = new Layout[(int) words.get()];
      Arrays.setAll(parts, part -> read(words));
      return SequenceLayout.of(Arrays.asList(parts)).shifted(offset);
    }
    return new RunLayout(offset, kind);
  }
}
