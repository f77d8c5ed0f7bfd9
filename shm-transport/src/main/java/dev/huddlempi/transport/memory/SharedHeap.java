package dev.huddlempi.transport.memory;

import static dev.huddlempi.transport.segment.SegmentDescriptor.PADDING;
import static java.util.Objects.requireNonNull;

import dev.huddlempi.agrona.BitUtil;
import dev.huddlempi.transport.segment.SharedFiles;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Memory that a rank's peers can map, in slabs that are files of the job's directory. A typed view
 * of a buffer keeps the whole mapping alive but not the slice that it came from, so a slab is
 * reclaimed only when its mapping is unreachable.
 */
public abstract class SharedHeap {
  private static final int SLAB_BYTES = 256 * 1024;

  /**
   * Mappings do not prompt a garbage collection, as direct buffers do. So past this size, a buffer
   * that need not be shared is an ordinary direct one, and allocating those gets unused slabs
   * collected.
   */
  private static final long SOFT_LIMIT_BYTES = 256L << 20;

  private final int rank;
  private final NavigableMap<Long, Slab> slabsByAddress = new TreeMap<>();
  private @Nullable Cleaner cleaner;
  private @Nullable ByteBuffer open;
  private int slabsMade;
  private long liveBytes;

  /** Where some memory lies in its owner's heap, and where the buffer that holds it starts. */
  public record Place(int slab, int offset, int bufferOffset) {}

  /** {@code starts} has a bit for each multiple of {@code PADDING} at which a buffer begins. */
  private record Slab(int number, WeakReference<ByteBuffer> mapping, BitSet starts) {}

  protected SharedHeap(int rank) {
    this.rank = rank;
  }

  /** The directory for a new slab, or null if it has no room for one of this size. */
  protected abstract @Nullable Path directoryFor(int bytes);

  /** Maps a slab of any rank's heap. */
  public static ByteBuffer map(Path directory, int rank, int slab) throws IOException {
    return SharedFiles.map(file(directory, rank, slab));
  }

  private static Path file(Path directory, int rank, int slab) {
    return directory.resolve("heap-" + rank + "-" + slab);
  }

  /**
   * Zeroed memory in native order, which lasts as long as the buffer or any view of it. Null if
   * there is no room, or if the heap is large already and {@code mustBeShared} is false.
   */
  public synchronized @Nullable ByteBuffer allocate(int bytes, boolean mustBeShared) {
    ByteBuffer slab = open;
    if (slab == null || slab.remaining() < bytes) {
      boolean alone = bytes > SLAB_BYTES / 4;
      slab =
          mustBeShared || liveBytes < SOFT_LIMIT_BYTES ? newSlab(alone ? bytes : SLAB_BYTES) : null;
      if (slab == null) {
        return null;
      }
      open = alone ? open : slab;
    }
    int start = slab.position();
    requireNonNull(slabsByAddress.get(NativeMemory.addressOf(slab))).starts.set(start / PADDING);
    // Buffers start on cache lines of their own, since different ranks may write to them.
    slab.position((int) Math.min(slab.capacity(), start + BitUtil.align((long) bytes, PADDING)));
    return slab.slice(start, bytes).order(ByteOrder.nativeOrder());
  }

  private @Nullable ByteBuffer newSlab(int bytes) {
    Path directory = directoryFor(bytes);
    if (directory == null) {
      return null;
    }
    int number = slabsMade++;
    File file = file(directory, rank, number).toFile();
    try {
      SharedFiles.createZeroed(file.toPath(), bytes);
      // Other ranks may have counted on the same room.
      if (directoryFor(0) != null) {
        ByteBuffer mapping = SharedFiles.map(file.toPath());
        register(number, mapping, file);
        return mapping;
      }
    } catch (IOException noRoom) {
      // The caller makes do with other memory, or reports the lack.
    }
    file.delete();
    return null;
  }

  private void register(int number, ByteBuffer mapping, File file) {
    long address = NativeMemory.addressOf(mapping);
    int bytes = mapping.capacity();
    Slab slab = new Slab(number, new WeakReference<>(mapping), new BitSet());
    // An unmapped slab may have had this address, and its cleaner may not have run yet.
    slabsByAddress.subMap(address, address + bytes).clear();
    slabsByAddress.put(address, slab);
    liveBytes += bytes;
    if (cleaner == null) {
      cleaner = Cleaner.create();
    }
    cleaner.register(
        mapping,
        () -> {
          // Where a mapped file cannot be deleted, it goes with the job's directory.
          file.delete();
          synchronized (this) {
            slabsByAddress.remove(address, slab);
            liveBytes -= bytes;
          }
        });
  }

  /** Null unless the region is one stretch of this heap. */
  public synchronized @Nullable Place locate(Region region) {
    long address = region.nativeAddress();
    Map.Entry<Long, Slab> below = slabsByAddress.floorEntry(address);
    if (below == null) {
      return null;
    }
    ByteBuffer mapping = below.getValue().mapping.get();
    long offset = address - below.getKey();
    if (mapping == null || offset + region.bytes() > mapping.capacity()) {
      return null;
    }
    int line = below.getValue().starts.previousSetBit((int) offset / PADDING);
    return new Place(below.getValue().number, (int) offset, line * PADDING);
  }
}
