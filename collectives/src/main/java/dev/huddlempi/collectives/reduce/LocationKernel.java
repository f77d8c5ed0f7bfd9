package dev.huddlempi.collectives.reduce;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Regions;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** MAXLOC and MINLOC: the extreme value, and of equal values the lower index. */
final class LocationKernel extends Kernel<ByteBuffer> {
  private final Element value;
  private final Element index;

  LocationKernel(Operator operator, Element pair, int bytes) {
    this(operator, pair, new byte[bytes], new byte[bytes]);
  }

  private LocationKernel(Operator operator, Element pair, byte[] result, byte[] operand) {
    super(operator, view(result), Regions.of(result), view(operand), Regions.of(operand));
    value = requireNonNull(pair.value);
    index = requireNonNull(pair.index);
  }

  private static ByteBuffer view(byte[] array) {
    return ByteBuffer.wrap(array).order(ByteOrder.nativeOrder());
  }

  @Override
  void apply(ByteBuffer left, ByteBuffer right, int bytes) {
    int better = operator == Operator.MAXLOC ? 1 : -1;
    int pairBytes = value.bytes() + index.bytes();
    for (int at = 0; at < bytes; at += pairBytes) {
      int order = better * compare(value, right, left, at);
      if (order > 0 || (order == 0 && compare(index, right, left, at + value.bytes()) < 0)) {
        left.put(at, right, at, pairBytes);
      }
    }
  }

  private static int compare(Element element, ByteBuffer a, ByteBuffer b, int at) {
    // Adding zero makes the two zeros equal, as they are to MPI.
    return switch (element) {
      case INT16 -> Short.compare(a.getShort(at), b.getShort(at));
      case INT32 -> Integer.compare(a.getInt(at), b.getInt(at));
      case INT64 -> Long.compare(a.getLong(at), b.getLong(at));
      case FLOAT -> Float.compare(a.getFloat(at) + 0f, b.getFloat(at) + 0f);
      default -> Double.compare(a.getDouble(at) + 0d, b.getDouble(at) + 0d);
    };
  }
}
