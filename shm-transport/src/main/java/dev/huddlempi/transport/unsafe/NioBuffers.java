package dev.huddlempi.transport.unsafe;

import dev.huddlempi.agrona.UnsafeApi;
import java.lang.reflect.Field;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Reads the private fields of the JDK's NIO buffers, to find the memory behind a view. */
public final class NioBuffers {
  /** The field by which a view of a direct buffer keeps its parent alive. */
  private static final ClassValue<Long> PARENT_FIELDS =
      new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> bufferClass) {
          return offsetOf(bufferClass, "att");
        }
      };

  private NioBuffers() {}

  /** The address of index 0: native for a direct buffer, and relative to the array for another. */
  public static long addressOf(Buffer buffer) {
    return UnsafeApi.getLong(buffer, Addresses.BUFFER_FIELD);
  }

  /** The MemorySegment that a buffer is a view of, or null. */
  public static @Nullable Object segmentOf(Buffer buffer) {
    return UnsafeApi.getReference(buffer, Addresses.SEGMENT_FIELD);
  }

  /** The array behind a heap buffer, even a read-only one or a typed view of a byte buffer. */
  public static @Nullable Object arrayOf(Buffer buffer) {
    if (buffer.hasArray()) {
      return buffer.array();
    }
    return read(buffer, offsetOf(buffer.getClass(), "bb")) instanceof Buffer viewed
        ? arrayOf(viewed)
        : read(buffer, offsetOf(buffer.getClass(), "hb"));
  }

  /** How many bytes of its array, or of the direct buffer that it was cut from, precede a slice. */
  public static long bytesBefore(Buffer slice) {
    if (!slice.isDirect()) {
      Object array = arrayOf(slice);
      return array == null ? 0 : addressOf(slice) - Addresses.firstElementOf(array);
    }
    Buffer outermost = slice;
    while (read(outermost, PARENT_FIELDS.get(outermost.getClass())) instanceof Buffer parent) {
      outermost = parent;
    }
    return addressOf(slice) - addressOf(outermost);
  }

  private static @Nullable Object read(Buffer buffer, long field) {
    return field < 0 ? null : UnsafeApi.getReference(buffer, field);
  }

  /** The offset of a declared or inherited field; negative if the class has none of that name. */
  static long offsetOf(Class<?> owner, String name) {
    for (Class<?> type = owner; type != null; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.getName().equals(name)) {
          return UnsafeApi.objectFieldOffset(field);
        }
      }
    }
    return -1;
  }
}
