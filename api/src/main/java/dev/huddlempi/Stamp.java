package dev.huddlempi;

import org.jspecify.annotations.Nullable;

/**
 * What a point-to-point message says of its content: in the low byte a primitive type, objects, or
 * 0 for a mixture; above it, the number of objects.
 */
final class Stamp {
  static final long MIXED = 0;

  private static final int OBJECTS = 0xff;
  private static final Primitive[] PRIMITIVES = Primitive.values();

  private Stamp() {}

  static long of(@Nullable Primitive primitive) {
    return primitive == null ? MIXED : primitive.ordinal() + 1;
  }

  static long ofObjects(int count) {
    return (long) count << Byte.SIZE | OBJECTS;
  }

  static boolean isObjects(long stamp) {
    return (stamp & OBJECTS) == OBJECTS;
  }

  static int objects(long stamp) {
    return (int) (stamp >>> Byte.SIZE);
  }

  static @Nullable Primitive primitive(long stamp) {
    int code = (int) (stamp & OBJECTS);
    return code == MIXED || code == OBJECTS ? null : PRIMITIVES[code - 1];
  }
}
