package dev.huddlempi.tests.sweep;

import dev.huddlempi.Blocks;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Where the ranks' blocks lie in a buffer, in items. */
record Cut(int[] counts, int[] offsets, int total) {
  static Cut inOrder(int blocks, IntUnaryOperator count) {
    int[] counts = IntStream.range(0, blocks).map(count).toArray();
    int[] offsets = new int[blocks];
    int total = 0;
    for (int block = 0; block < blocks; block++) {
      offsets[block] = total;
      total += counts[block];
    }
    return new Cut(counts, offsets, total);
  }

  /** The last block first, and a gap before each. */
  static Cut scrambled(int blocks, IntUnaryOperator count) {
    Cut dense = inOrder(blocks, count);
    int total = dense.total + blocks;
    int[] offsets = new int[blocks];
    Arrays.setAll(offsets, block -> total - block - dense.offsets[block] - dense.counts[block]);
    return new Cut(dense.counts, offsets, total);
  }

  Blocks of(Slot slot) {
    return Blocks.of(slot.buf, counts, offsets);
  }
}
