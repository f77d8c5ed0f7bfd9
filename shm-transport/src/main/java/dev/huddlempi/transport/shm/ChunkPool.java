package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.unsafe.NativeMemory;
import org.jspecify.annotations.Nullable;

/**
 * The chunks of shared memory that carry a rank's large payloads. All its links share them, so this
 * memory grows with the number of ranks and not with its square.
 *
 * <p>A table in the segment has an entry for each chunk that the rank holds: the chunk's offset. A
 * sender lends an entry until the receiver has read past the frame that named it. Meanwhile the
 * receiver may keep the chunk, and put one of its own in the entry. It does so because writing to
 * cache lines that it has just read ("warm" ones) is several times faster than fetching them from
 * another core.
 *
 * <p>Entries and chunks are read and written plainly, and one rank at a time owns each. The release
 * store of a frame passes them to the receiver, and that of the ring's head passes them back.
 */
final class ChunkPool {
  static final int NONE = -1;

  private final long segmentAddress;
  private final int tableOffset;
  private final @Nullable RingWriter[] borrowers;
  private final long[] readBy;

  /** The entries whose chunks this rank has read last, with the latest on top. */
  private final int[] warm;

  /**
   * By entry: its chunk if that is warm, and else 0. This saves reading the table, which peers
   * write and which therefore misses the cache.
   */
  private final int[] warmChunks;

  private final int chunkBytes;
  private int warmCount;
  private int next;

  ChunkPool(JobSegment segment, int rank) {
    SegmentDescriptor descriptor = segment.descriptor();
    segmentAddress = NativeMemory.addressOf(segment.memory());
    tableOffset = descriptor.chunkTableOffset(rank);
    int entries = descriptor.chunksPerRank();
    borrowers = new RingWriter[entries];
    readBy = new long[entries];
    warm = new int[entries];
    warmChunks = new int[entries];
    chunkBytes = descriptor.chunkBytes();
    for (int entry = 0; entry < entries; entry++) {
      NativeMemory.putInt(segmentAddress + offsetOf(entry), descriptor.chunkOffset(rank, entry));
    }
  }

  /** An entry that is not lent, or {@link #NONE}. */
  int findFree() {
    return warmCount > 0 ? warm[warmCount - 1] : findCold();
  }

  private int findCold() {
    for (int tried = 0; tried < borrowers.length; tried++) {
      RingWriter borrower = borrowers[next];
      if (warmChunks[next] == 0 && (borrower == null || borrower.hasRead(readBy[next]))) {
        return next;
      }
      next = (next + 1) & (borrowers.length - 1);
    }
    return NONE;
  }

  /** Where an entry lies in the segment. */
  int offsetOf(int entry) {
    return tableOffset + entry * Integer.BYTES;
  }

  int chunkOf(int entry) {
    int known = warmChunks[entry];
    return known != 0 ? known : NativeMemory.getInt(segmentAddress + offsetOf(entry));
  }

  int chunkBytes() {
    return chunkBytes;
  }

  long addressOf(int chunk) {
    return segmentAddress + chunk;
  }

  /** Lends the entry just found, until a peer has read its ring up to a position. */
  void lend(int entry, RingWriter toPeer, long position) {
    borrowers[entry] = toPeer;
    readBy[entry] = position;
    if (warmCount > 0) {
      warmCount--;
      warmChunks[entry] = 0;
    } else {
      next = (entry + 1) & (borrowers.length - 1);
    }
  }

  /** Keeps a chunk that a rank of this job has lent, if there is a cold one to give for it. */
  void trade(int chunk, int lentEntryOffset) {
    int entry = warmCount < warm.length ? findCold() : NONE;
    if (entry != NONE) {
      NativeMemory.putInt(segmentAddress + lentEntryOffset, chunkOf(entry));
      NativeMemory.putInt(segmentAddress + offsetOf(entry), chunk);
      warmChunks[entry] = chunk;
      warm[warmCount++] = entry;
    }
  }
}
