package dev.huddlempi.collectives.reduce;

import dev.huddlempi.transport.memory.Regions;
import java.nio.ByteOrder;

/** Bitwise and logical operations, which need to know no more of an element than its width. */
final class LogicKernel extends Kernel<byte[]> {
  private final int width;
  private final int lowestByte;

  LogicKernel(Operator operator, Element element, int bytes) {
    this(operator, element.bytes(), new byte[bytes], new byte[bytes]);
  }

  private LogicKernel(Operator operator, int width, byte[] result, byte[] operand) {
    super(operator, result, Regions.of(result), operand, Regions.of(operand));
    this.width = width;
    lowestByte = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? 0 : width - 1;
  }

  @Override
  void apply(byte[] left, byte[] right, int bytes) {
    switch (operator) {
      case BAND -> {
        for (int i = 0; i < bytes; i++) {
          left[i] &= right[i];
        }
      }
      case BOR -> {
        for (int i = 0; i < bytes; i++) {
          left[i] |= right[i];
        }
      }
      case BXOR -> {
        for (int i = 0; i < bytes; i++) {
          left[i] ^= right[i];
        }
      }
      default -> applyLogical(left, right, bytes);
    }
  }

  private void applyLogical(byte[] left, byte[] right, int bytes) {
    for (int at = 0; at < bytes; at += width) {
      boolean a = false;
      boolean b = false;
      for (int i = at; i < at + width; i++) {
        a |= left[i] != 0;
        b |= right[i] != 0;
        left[i] = 0;
      }
      boolean truth =
          operator == Operator.LAND ? a && b : operator == Operator.LOR ? a || b : a != b;
      left[at + lowestByte] = (byte) (truth ? 1 : 0);
    }
  }
}
