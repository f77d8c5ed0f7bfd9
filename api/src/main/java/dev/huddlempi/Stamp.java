package dev.huddlempi;

import org.jspecify.annotations.Nullable;

/**
 * What a point-to-point message says of its content: in the low byte a primitive type, objects, or
 * 0 for a mixture; above it, in 32 bits, the number of objects. Under {@code --check} those bits
 * hold a hash of any other message's type signature, and the top 24 the sender's call site.
 */
final class Stamp {
  static final long MIXED = 0;

  private static final int OBJECTS = 0xff;
  private static final int SITE_SHIFT = Byte.SIZE + Integer.SIZE;
  private static final Primitive[] PRIMITIVES = Primitive.values();

  private Stamp() {}

  static long of(@Nullable Primitive primitive) {
    return primitive == null ? MIXED : primitive.ordinal() + 1;
  }

  static long ofObjects(int count) {
    long stamp = (long) count << Byte.SIZE | OBJECTS;
    return Checking.ON ? withSite(stamp, SiteBook.here()) : stamp;
  }

  static boolean isObjects(long stamp) {
    return (stamp & OBJECTS) == OBJECTS;
  }

  static int objects(long stamp) {
    return isObjects(stamp) ? signature(stamp) : 0;
  }

  static @Nullable Primitive primitive(long stamp) {
    int code = (int) (stamp & OBJECTS);
    return code == MIXED || code == OBJECTS ? null : PRIMITIVES[code - 1];
  }

  static long withSignature(long stamp, int signature) {
    return stamp | Integer.toUnsignedLong(signature) << Byte.SIZE;
  }

  static int signature(long stamp) {
    return (int) (stamp >>> Byte.SIZE);
  }

  static long withSite(long stamp, int site) {
    return stamp | (long) site << SITE_SHIFT;
  }

  static int site(long stamp) {
    return (int) (stamp >>> SITE_SHIFT);
  }
}
