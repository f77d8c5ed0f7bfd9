package dev.huddlempi.transport.memory;

import static dev.huddlempi.transport.unsafe.Addresses.BYTES;
import static dev.huddlempi.transport.unsafe.Addresses.INTS;
import static dev.huddlempi.transport.unsafe.Addresses.LONGS;

import dev.huddlempi.transport.unsafe.Addresses;
import dev.huddlempi.transport.unsafe.ArenaGuard;
import dev.huddlempi.transport.unsafe.NativeMemory;
import dev.huddlempi.transport.unsafe.NioBuffers;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes regions of whole arrays, NIO buffers and native memory. */
public final class Regions {
  public static final Region EMPTY = new ContiguousRegion(null, 0, 0, null);

  /** Scratch memory past this size is made of several arrays. */
  private static final int LARGEST_ARRAY_BYTES = 1 << 30;

  private Regions() {}

  public static Region of(byte[] array) {
    return new ContiguousRegion(array, BYTES, array.length, null);
  }

  public static Region of(int[] array) {
    return new ContiguousRegion(array, INTS, (long) array.length * Integer.BYTES, null);
  }

  public static Region of(long[] array) {
    return new ContiguousRegion(array, LONGS, (long) array.length * Long.BYTES, null);
  }

  public static Region of(double[] array) {
    return new ContiguousRegion(array, LONGS, (long) array.length * Double.BYTES, null);
  }

  /** An array of any primitive type. */
  public static Region ofArray(Object array) {
    return new ContiguousRegion(
        array, Addresses.firstElementOf(array), Addresses.bytesOf(array), null);
  }

  /** The rows of a two-dimensional array of a primitive type, of which none is null. */
  public static Region ofRows(Object[] rows, int elementBytes) {
    return new RowsRegion(
        rows, elementBytes, new PartIndex(rows.length, row -> ofArray(rows[row]).bytes()));
  }

  /**
   * A buffer from index 0 to its capacity, or null if no array or native memory backs it, as when
   * it wraps a string, or if its arena is confined to another thread.
   */
  public static @Nullable Region of(Buffer buffer) {
    long bytes = (long) buffer.capacity() * Addresses.elementBytes(buffer);
    if (!Addresses.KNOWN) {
      return new ContiguousRegion(null, 0, bytes, null);
    }
    long address = NioBuffers.addressOf(buffer);
    if (buffer.isDirect()) {
      Region memory = new ContiguousRegion(null, address, bytes, buffer);
      Object segment = NioBuffers.segmentOf(buffer);
      return segment == null || bytes == 0 ? memory : guarded(memory, segment);
    }
    Object array = NioBuffers.arrayOf(buffer);
    return array == null ? null : new ContiguousRegion(array, address, bytes, null);
  }

  private static @Nullable Region guarded(Region memory, Object segment) {
    ArenaGuard guard = ArenaGuard.of(segment, memory.nativeAddress());
    return guard == null ? null : new ArenaRegion(memory, guard);
  }

  /** Zeroed scratch memory of any size. */
  public static Region allocate(long bytes) {
    return bytes <= LARGEST_ARRAY_BYTES
        ? of(new byte[(int) bytes])
        : Region.join(
            List.of(allocate(LARGEST_ARRAY_BYTES), allocate(bytes - LARGEST_ARRAY_BYTES)));
  }

  /** A range of an array or buffer, or with null of native memory, at {@link Addresses#ofRange}. */
  public static Region ofRange(@Nullable Object buffer, long address, long bytes) {
    // Escape analysis removes this allocation only if there is a single `new` for it.
    Buffer owner = buffer instanceof Buffer nio ? nio : null;
    return new ContiguousRegion(Addresses.baseOf(buffer), address, bytes, owner);
  }

  /** Part of a mapping. */
  public static Region mapped(ByteBuffer mapping, long offset, long bytes) {
    return new ContiguousRegion(null, NativeMemory.addressOf(mapping) + offset, bytes, mapping);
  }
}
