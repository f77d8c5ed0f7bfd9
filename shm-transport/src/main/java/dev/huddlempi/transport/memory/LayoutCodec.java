package dev.huddlempi.transport.memory;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;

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
  private static final long REPEAT = -1;
  private static final long SEQUENCE = -2;

  private LayoutCodec() {}

  public static long[] encode(Layout layout) {
    LongStream.Builder words = LongStream.builder();
    write(layout, words);
    return words.build().toArray();
  }

  private static void write(Layout layout, LongStream.Builder words) {
    if (layout instanceof RepeatLayout repeat) {
      write(repeat.item, words.add(REPEAT).add(repeat.offset).add(repeat.count).add(repeat.stride));
    } else if (layout instanceof SequenceLayout sequence) {
      words.add(SEQUENCE).add(sequence.offset).add(sequence.parts.length);
      for (Layout part : sequence.parts) {
        write(part, words);
      }
    } else {
      words.add(layout.bytes()).add(layout.low());
    }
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
