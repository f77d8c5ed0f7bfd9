package dev.huddlempi.collectives;

import dev.huddlempi.transport.memory.Region;

/** Cuts a region into one block per rank. */
public final class Slices {
  private Slices() {}

  /** Blocks of one size, which the region's size is a multiple of. */
  public static Region[] equal(Region whole, int blocks) {
    long bytes = blocks == 0 ? 0 : share(whole.bytes(), blocks);
    Region[] slices = new Region[blocks];
    for (int block = 0; block < blocks; block++) {
      slices[block] = whole.slice(block * bytes, bytes);
    }
    return slices;
  }

  /** Blocks of whole grains, the earlier ones a grain larger where they cannot all be equal. */
  static Region[] even(Region whole, int blocks, int grainBytes) {
    long grains = whole.bytes() / grainBytes;
    Region[] slices = new Region[blocks];
    long position = 0;
    for (int block = 0; block < blocks; block++) {
      long bytes = (grains / blocks + (block < grains % blocks ? 1 : 0)) * grainBytes;
      slices[block] = whole.slice(position, bytes);
      position += bytes;
    }
    return slices;
  }

  /** {@code total / parts}. Dividing longs takes the JIT's first tier several times longer. */
  public static long share(long total, int parts) {
    return total == (int) total ? (int) total / parts : total / parts;
  }
}
