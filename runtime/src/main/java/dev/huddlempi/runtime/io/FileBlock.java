package dev.huddlempi.runtime.io;

import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.util.Arrays;
import java.util.List;

/** An aggregator's copy of one block of a file, which the pieces of several ranks lie in. */
final class FileBlock {
  private final LocalFile file;
  private final byte[] contents = new byte[LocalFile.BLOCK_BYTES];

  /** 1 where some piece lies. Sizes alone cannot tell, since the ranks' pieces may overlap. */
  private final byte[] covered = new byte[LocalFile.BLOCK_BYTES];

  private final byte[] ones = new byte[LocalFile.BLOCK_BYTES];
  private List<Layout> pieces = List.of();
  private long offset;
  private int low;
  private int high;

  FileBlock(LocalFile file) {
    this.file = file;
    Arrays.fill(ones, (byte) 1);
  }

  /** Becomes the block at an offset, and returns the memory of each rank's pieces. */
  Region[] place(long blockOffset, List<Layout> piecesByRank) {
    offset = blockOffset;
    pieces = piecesByRank.stream().filter(layout -> layout.bytes() > 0).toList();
    low = (int) (pieces.stream().mapToLong(Layout::low).min().orElseThrow() - offset);
    high = (int) (pieces.stream().mapToLong(Layout::high).max().orElseThrow() - offset);
    return piecesByRank.stream().map(layout -> select(contents, layout)).toArray(Region[]::new);
  }

  private Region select(byte[] array, Layout layout) {
    return layout.bytes() == 0 ? Regions.EMPTY : Regions.of(array).select(-offset, layout);
  }

  void read() {
    if (file.read(offset + low, contents, low, high - low) < high - low) {
      throw ErrorKind.IO.error("reads a file that has shrunk during the call.");
    }
  }

  /** Writes each stretch that the pieces cover at once, and leaves the holes as they are. */
  void write() {
    Arrays.fill(covered, low, high, (byte) 0);
    for (Layout layout : pieces) {
      Region.copy(Regions.of(ones), 0, select(covered, layout), 0, layout.bytes());
    }
    int start = low;
    while (start < high) {
      int lastAlike = Arrays.mismatch(covered, start, high - 1, covered, start + 1, high);
      int length = lastAlike < 0 ? high - start : lastAlike + 1;
      if (covered[start] != 0) {
        file.write(offset + start, contents, start, length);
      }
      start += length;
    }
  }
}
