package dev.huddlempi.runtime.datatype;

import org.jspecify.annotations.Nullable;

/** Java's primitive types, which arrays and typed buffers are made of. */
public enum Primitive {
  BYTE(byte.class, 1),
  BOOLEAN(boolean.class, 1),
  SHORT(short.class, 2),
  CHAR(char.class, 2),
  INT(int.class, 4),
  LONG(long.class, 8),
  FLOAT(float.class, 4),
  DOUBLE(double.class, 8);

  /** The longest array that every JVM can make. */
  public static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  public final Class<?> type;
  public final int bytes;

  Primitive(Class<?> type, int bytes) {
    this.type = type;
    this.bytes = bytes;
  }

  /** Null for any class but the eight. */
  public static @Nullable Primitive of(@Nullable Class<?> type) {
    for (Primitive primitive : values()) {
      if (primitive.type == type) {
        return primitive;
      }
    }
    return null;
  }
}
