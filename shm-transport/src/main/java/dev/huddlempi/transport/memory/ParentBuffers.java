package dev.huddlempi.transport.memory;

import dev.huddlempi.agrona.UnsafeApi;
import java.lang.reflect.Field;
import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/** Finds the memory that lies before a slice of an NIO buffer, in the buffer it was cut from. */
public final class ParentBuffers {
  /** In the JDK's direct buffers, the field by which a view keeps its parent alive; else -1. */
  private static final ClassValue<Long> PARENT_FIELDS =
      new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> bufferClass) {
          for (Class<?> type = bufferClass; type != Buffer.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
              if (field.getName().equals("att")) {
                return UnsafeApi.objectFieldOffset(field);
              }
            }
          }
          return -1L;
        }
      };

  private ParentBuffers() {}

  /** How many bytes of a buffer's array, or of its outermost parent, come before its memory. */
  public static long bytesBefore(Buffer buffer, Region memory) {
    if (!buffer.isDirect()) {
      return memory.arrayOffset();
    }
    Buffer outermost = buffer;
    while (parentOf(outermost) instanceof Buffer parent) {
      outermost = parent;
    }
    return memory.nativeAddress() - UnsafeApi.getLong(outermost, Addresses.BUFFER_FIELD);
  }

  private static @Nullable Object parentOf(Buffer direct) {
    long field = PARENT_FIELDS.get(direct.getClass());
    return field < 0 ? null : UnsafeApi.getReference(direct, field);
  }

  /** A buffer's memory together with some of the {@link #bytesBefore} it. */
  public static Region extendBack(Region memory, long bytes) {
    return memory.slice(-bytes, bytes + memory.bytes());
  }
}
