package dev.huddlempi.collectives.reduce;

import java.nio.ByteOrder;

/** Bitwise and logical operations. They work on bytes, so one loop serves every integer type. */
final class LogicLoops {
  private LogicLoops() {}

  static void apply(Operator operator, Element element, byte[] left, byte[] right, int bytes) {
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
      default -> applyLogical(operator, element.bytes(), left, right, bytes);
    }
  }

  private static void applyLogical(
      Operator operator, int width, byte[] left, byte[] right, int bytes) {
    int lowestByte = ByteOrder.nativeOrder() == ByteOrder.LITTLE_ENDIAN ? 0 : width - 1;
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
