package dev.huddlempi.runtime.datatype;

import org.jspecify.annotations.Nullable;

/**
 * The word in which a point-to-point message says what its data is.
 *
 * <pre>
 *  63          40                      8      0
 *  | call site | objects, or type hash | kind |
 * </pre>
 *
 * The kind is a primitive type, objects, or {@link #MIXED}. Only under {@code --check} does a
 * message carry the hash of its type signature, and the sender's call site.
 */
public final class TypeStamp {
  public static final long MIXED = 0;

  private static final int OBJECTS = 0xff;
  private static final int SITE_SHIFT = Byte.SIZE + Integer.SIZE;
  private static final Primitive[] PRIMITIVES = Primitive.values();

  private TypeStamp() {}

  static long of(@Nullable Primitive primitive) {
    return primitive == null ? MIXED : primitive.ordinal() + 1;
  }

  public static long ofObjects(int count) {
    return (long) count << Byte.SIZE | OBJECTS;
  }

  public static boolean isObjects(long stamp) {
    return (stamp & OBJECTS) == OBJECTS;
  }

  public static int objects(long stamp) {
    return isObjects(stamp) ? signature(stamp) : 0;
  }

  public static @Nullable Primitive primitive(long stamp) {
    int code = (int) (stamp & OBJECTS);
    return code == MIXED || code == OBJECTS ? null : PRIMITIVES[code - 1];
  }

  public static long withSignature(long stamp, int signature) {
    return stamp | Integer.toUnsignedLong(signature) << Byte.SIZE;
  }

  public static int signature(long stamp) {
    return (int) (stamp >>> Byte.SIZE);
  }

  public static long withSite(long stamp, int site) {
    return stamp | (long) site << SITE_SHIFT;
  }

  public static int site(long stamp) {
    return (int) (stamp >>> SITE_SHIFT);
  }
}
