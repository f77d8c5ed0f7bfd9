package dev.huddlempi.transport.unsafe;

import dev.huddlempi.agrona.UnsafeApi;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where the JVM keeps the data of arrays and buffers. A JVM that denies raw memory access is not a
 * rank: it runs a program only up to Init, so it may make regions, but it never copies them.
 */
public final class Addresses {
  /** In place of an address. */
  public static final long NONE = -1;

  /** Whether this JVM allows raw memory access. */
  public static final boolean KNOWN =
      Object.class.getModule().isExported("jdk.internal.misc", UnsafeApi.class.getModule());

  static final long BUFFER_FIELD = KNOWN ? UnsafeApi.objectFieldOffset(Buffer.class, "address") : 0;

  static final long SEGMENT_FIELD =
      KNOWN ? UnsafeApi.objectFieldOffset(Buffer.class, "segment") : 0;

  // Where the data starts in arrays with elements of 1, 2, 4 and 8 bytes.
  public static final long BYTES = ofFirstElement(byte[].class);
  private static final long SHORTS = ofFirstElement(short[].class);
  public static final long INTS = ofFirstElement(int[].class);
  public static final long LONGS = ofFirstElement(long[].class);

  private Addresses() {}

  /**
   * Where a range of a primitive array or an NIO buffer starts, relative to its {@link #baseOf
   * base}. With this, a short message needs no view of its buffer. The result is {@link #NONE} for
   * a range that is out of bounds, and for memory that is read-only or belongs to an arena.
   */
  public static long ofRange(@Nullable Object buffer, long origin, long bytes) {
    long first = NONE;
    long size = -1;
    // The commonest arrays are tested here, which saves two calls for each message.
    if (buffer instanceof int[] array) {
      first = INTS;
      size = (long) array.length * Integer.BYTES;
    } else if (buffer instanceof double[] array) {
      first = LONGS;
      size = (long) array.length * Double.BYTES;
    } else if (buffer instanceof Buffer nio) {
      return ofRange(nio, origin, bytes);
    } else if (buffer != null) {
      first = firstElementOf(buffer);
      size = bytesOf(buffer);
    }
    return (origin | bytes) >= 0 && bytes <= size - origin ? first + origin : NONE;
  }

  /** The address of a direct buffer's first bytes, or {@link #NONE} as for any other range. */
  public static long ofDirect(@Nullable Buffer buffer, long bytes) {
    return buffer != null && buffer.isDirect() ? ofRange(buffer, 0, bytes) : NONE;
  }

  private static long ofRange(Buffer buffer, long origin, long bytes) {
    return (origin | bytes) >= 0
            && bytes <= (long) buffer.capacity() * elementBytes(buffer) - origin
            && (buffer.isDirect() ? !buffer.isReadOnly() : buffer.hasArray())
            && UnsafeApi.getReference(buffer, SEGMENT_FIELD) == null
        ? UnsafeApi.getLong(buffer, BUFFER_FIELD) + origin
        : NONE;
  }

  /** The size of a primitive array's data; -1 for any other object. */
  public static long bytesOf(Object array) {
    if (array instanceof int[] ints) {
      return (long) ints.length * Integer.BYTES;
    } else if (array instanceof double[] doubles) {
      return (long) doubles.length * Double.BYTES;
    } else if (array instanceof long[] longs) {
      return (long) longs.length * Long.BYTES;
    } else if (array instanceof byte[] bytes) {
      return bytes.length;
    } else if (array instanceof float[] floats) {
      return (long) floats.length * Float.BYTES;
    } else if (array instanceof char[] chars) {
      return (long) chars.length * Character.BYTES;
    } else if (array instanceof short[] shorts) {
      return (long) shorts.length * Short.BYTES;
    }
    return array instanceof boolean[] booleans ? booleans.length : -1;
  }

  /** Where a primitive array's data starts, relative to the array. */
  public static long firstElementOf(Object array) {
    if (array instanceof int[] || array instanceof float[]) {
      return INTS;
    }
    if (array instanceof double[] || array instanceof long[]) {
      return LONGS;
    }
    return array instanceof char[] || array instanceof short[] ? SHORTS : BYTES;
  }

  /** The array that holds a buffer's data, or null if that is in native memory. */
  public static @Nullable Object baseOf(@Nullable Object buffer) {
    return buffer instanceof Buffer nio ? (nio.isDirect() ? null : nio.array()) : buffer;
  }

  /** The size of one element of a buffer's class. */
  public static int elementBytes(Buffer buffer) {
    if (buffer instanceof ByteBuffer) {
      return Byte.BYTES;
    }
    if (buffer instanceof IntBuffer || buffer instanceof FloatBuffer) {
      return Integer.BYTES;
    }
    return buffer instanceof LongBuffer || buffer instanceof DoubleBuffer
        ? Long.BYTES
        : Short.BYTES;
  }

  private static long ofFirstElement(Class<?> arrayClass) {
    return KNOWN ? UnsafeApi.arrayBaseOffset(arrayClass) : 0;
  }
}
