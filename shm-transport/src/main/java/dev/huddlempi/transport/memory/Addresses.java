package dev.huddlempi.transport.memory;

import dev.huddlempi.agrona.UnsafeApi;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.LongBuffer;
import org.jspecify.annotations.Nullable;

/**
 * Where the JVM keeps the data of arrays and buffers. A JVM that hides this is no rank: it runs a
 * program only up to Init, so it may make regions, but never copies them.
 */
public final class Addresses {
  /** In place of an address. */
  public static final long NONE = -1;

  static final boolean KNOWN =
      Object.class.getModule().isExported("jdk.internal.misc", UnsafeApi.class.getModule());

  /** Native for a direct buffer, and relative to the array for any other. */
  static final long BUFFER_FIELD = KNOWN ? UnsafeApi.objectFieldOffset(Buffer.class, "address") : 0;

  /** The memory segment that a buffer is a view of, if it is. */
  static final long SEGMENT_FIELD =
      KNOWN ? UnsafeApi.objectFieldOffset(Buffer.class, "segment") : 0;

  public static final long BYTES = ofFirstElement(byte[].class);
  static final long BOOLEANS = ofFirstElement(boolean[].class);
  static final long SHORTS = ofFirstElement(short[].class);
  static final long CHARS = ofFirstElement(char[].class);
  static final long INTS = ofFirstElement(int[].class);
  static final long FLOATS = ofFirstElement(float[].class);
  static final long LONGS = ofFirstElement(long[].class);
  static final long DOUBLES = ofFirstElement(double[].class);

  private Addresses() {}

  /**
   * Where a range of a primitive array or an NIO buffer starts, relative to its {@link #baseOf
   * base}. This lets a short message do without a {@link Region}. It gives {@link #NONE} for a
   * range that is out of bounds, and for memory that needs more care: read-only, or of an arena.
   */
  public static long ofRange(@Nullable Object buffer, long origin, long bytes) {
    long first = NONE;
    long size = -1;
    if (buffer instanceof int[] array) {
      first = INTS;
      size = (long) array.length * Integer.BYTES;
    } else if (buffer instanceof double[] array) {
      first = DOUBLES;
      size = (long) array.length * Double.BYTES;
    } else if (buffer instanceof long[] array) {
      first = LONGS;
      size = (long) array.length * Long.BYTES;
    } else if (buffer instanceof byte[] array) {
      first = BYTES;
      size = array.length;
    } else if (buffer instanceof Buffer nio) {
      return ofRange(nio, origin, bytes);
    } else if (buffer != null) {
      return ofRareArray(buffer, origin, bytes);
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

  private static long ofRareArray(Object buffer, long origin, long bytes) {
    Class<?> element = buffer.getClass().getComponentType();
    if (element == null || !element.isPrimitive()) {
      return NONE;
    }
    Region whole = Regions.ofArray(buffer);
    return (origin | bytes) >= 0 && bytes <= whole.bytes() - origin
        ? whole.address() + origin
        : NONE;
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

  static long ofFirstElement(Class<?> arrayClass) {
    return KNOWN ? UnsafeApi.arrayBaseOffset(arrayClass) : 0;
  }
}
