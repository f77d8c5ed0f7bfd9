package dev.huddlempi.collectives.reduce;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** MAXLOC and MINLOC: the extreme value, and of equal values the lower index. */
final class LocationLoops {
  private LocationLoops() {}

  static ByteBuffer view(byte[] pairs) {
    return ByteBuffer.wrap(pairs).order(ByteOrder.nativeOrder());
  }

  static void apply(Operator operator, Element pair, ByteBuffer left, ByteBuffer right, int bytes) {
    Element value = requireNonNull(pair.value);
    Element index = requireNonNull(pair.index);
    int sign = operator == Operator.MAXLOC ? 1 : -1;
    for (int at = 0; at < bytes; at += pair.bytes()) {
      int order = sign * compare(value, right, left, at);
      if (order > 0 || (order == 0 && compare(index, right, left, at + value.bytes()) < 0)) {
        left.put(at, right, at, pair.bytes());
      }
    }
  }

  private static int compare(Element element, ByteBuffer a, ByteBuffer b, int at) {
    // Adding 0 turns -0.0 into 0.0, which MPI takes as equal and Java's compare does not.
    return switch (element) {
      case INT16 -> Short.compare(a.getShort(at), b.getShort(at));
      case INT32 -> Integer.compare(a.getInt(at), b.getInt(at));
      case INT64 -> Long.compare(a.getLong(at), b.getLong(at));
      case FLOAT -> Float.compare(a.getFloat(at) + 0f, b.getFloat(at) + 0f);
      default -> Double.compare(a.getDouble(at) + 0d, b.getDouble(at) + 0d);
    };
  }
}
