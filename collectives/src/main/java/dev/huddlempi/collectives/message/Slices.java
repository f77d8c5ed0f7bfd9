package dev.huddlempi.collectives.message;

import dev.huddlempi.transport.memory.Region;

/** Cuts a region into one block per rank. */
public final class Slices {
  private Slices() {}

  /** Blocks of equal size. The region's size must be a multiple of their number. */
  public static Region[] equal(Region whole, int blocks) {
    long bytes = blocks == 0 ? 0 : divide(whole.bytes(), blocks);
    Region[] slices = new Region[blocks];
    for (int block = 0; block < blocks; block++) {
      slices[block] = whole.slice(block * bytes, bytes);
    }
    return slices;
  }

  /** Where a part starts if items are shared out evenly, with one more for the first parts. */
  public static long start(long items, int parts, int part) {
    long each = divide(items, parts);
    return part * each + Math.min(part, items - each * parts);
  }

  /** Blocks of whole units; where they cannot be equal, the first ones have one unit more. */
  static Region[] balanced(Region whole, int blocks, int unitBytes) {
    long units = whole.bytes() / unitBytes;
    Region[] slices = new Region[blocks];
    long position = 0;
    for (int block = 0; block < blocks; block++) {
      long bytes = start(units, blocks, block + 1) * unitBytes - position;
      slices[block] = whole.slice(position, bytes);
      position += bytes;
    }
    return slices;
  }

  /** {@code total / parts}, in ints if possible: C1 code divides longs several times slower. */
  public static long divide(long total, int parts) {
    return total == (int) total ? (int) total / parts : total / parts;
  }
}
