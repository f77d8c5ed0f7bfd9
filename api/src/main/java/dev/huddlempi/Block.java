package dev.huddlempi;

import dev.huddlempi.collectives.message.Slices;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.stream.IntStream;

/**
 * One rank's share of some numbered items: those from {@code start} up to, and without, {@code
 * end}. The shares follow each other in rank order. Where the items do not divide, the first ranks
 * get one more, as with {@link Blocks#evenly} and {@link Comm#scatter(int[], int)}.
 */
public record Block(int start, int end) {
  static Block of(int items, int parts, int part) {
    ErrorKind.COUNT.checkNotNegative("a count", items);
    return new Block(
        (int) Slices.start(items, parts, part), (int) Slices.start(items, parts, part + 1));
  }

  static int owner(int item, int items, int parts) {
    ErrorKind.COUNT.checkNotNegative("a count", items);
    ErrorKind.ARG.checkInRange("item", item, items);
    long small = items / parts;
    long inLarger = items % parts * (small + 1);
    return (int) (item < inLarger ? item / (small + 1) : items % parts + (item - inLarger) / small);
  }

  public int length() {
    return end - start;
  }

  /** The numbers of the items, in order. */
  public IntStream indices() {
    return IntStream.range(start, end);
  }
}
