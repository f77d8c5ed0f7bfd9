package dev.huddlempi.collectives.reduce;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.nio.ByteBuffer;

/**
 * The fold of a predefined operation. It copies each operand into a small array of the element's
 * type first, because the JIT vectorises a loop only over typed arrays with a common index.
 */
final class Kernel extends Fold {
  private final Operator operator;
  private final Element element;
  private final Object result;
  private final Object operand;
  private final Region resultRegion;
  private final Region operandRegion;

  Kernel(Operator operator, Element element, int bytes) {
    this.operator = operator;
    this.element = element;
    Object left = operator.isLogic() ? new byte[bytes] : newArray(element, bytes);
    Object right = operator.isLogic() ? new byte[bytes] : newArray(element, bytes);
    resultRegion = Regions.ofArray(left);
    operandRegion = Regions.ofArray(right);
    result = element.family == Element.Family.PAIR ? LocationLoops.view((byte[]) left) : left;
    operand = element.family == Element.Family.PAIR ? LocationLoops.view((byte[]) right) : right;
  }

  private static Object newArray(Element element, int bytes) {
    return switch (element) {
      case INT16, UINT16 -> new short[bytes / Short.BYTES];
      case INT32, UINT32 -> new int[bytes / Integer.BYTES];
      case INT64, UINT64 -> new long[bytes / Long.BYTES];
      case FLOAT, FLOAT_COMPLEX -> new float[bytes / Float.BYTES];
      case DOUBLE, DOUBLE_COMPLEX -> new double[bytes / Double.BYTES];
      default -> new byte[bytes];
    };
  }

  @Override
  public long capacity() {
    return resultRegion.bytes();
  }

  @Override
  public void begin(Region source, long position, long bytes) {
    Region.copy(source, position, resultRegion, 0, bytes);
  }

  @Override
  public void add(Region source, long position, long bytes) {
    Region.copy(source, position, operandRegion, 0, bytes);
    if (result instanceof double[] left) {
      ArithmeticLoops.apply(operator, element, left, (double[]) operand, (int) bytes);
    } else if (result instanceof int[] left) {
      ArithmeticLoops.apply(operator, element, left, (int[]) operand, (int) bytes);
    } else if (result instanceof long[] left) {
      ArithmeticLoops.apply(operator, element, left, (long[]) operand, (int) bytes);
    } else if (result instanceof float[] left) {
      ArithmeticLoops.apply(operator, element, left, (float[]) operand, (int) bytes);
    } else if (result instanceof short[] left) {
      ArithmeticLoops.apply(operator, element, left, (short[]) operand, (int) bytes);
    } else if (result instanceof ByteBuffer left) {
      LocationLoops.apply(operator, element, left, (ByteBuffer) operand, (int) bytes);
    } else if (operator.isLogic()) {
      LogicLoops.apply(operator, element, (byte[]) result, (byte[]) operand, (int) bytes);
    } else {
      ArithmeticLoops.apply(operator, element, (byte[]) result, (byte[]) operand, (int) bytes);
    }
  }

  @Override
  public void store(Region target, long position, long bytes) {
    Region.copy(resultRegion, 0, target, position, bytes);
  }
}
