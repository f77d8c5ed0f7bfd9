package dev.huddlempi.collectives.reduce;

/**
 * SUM, PROD, MAX and MIN with Java's arithmetic, once for each primitive type. Each {@code apply}
 * sets {@code a[i] = a[i] op b[i]}, in plain loops that the JIT vectorises.
 */
final class ArithmeticLoops {
  private ArithmeticLoops() {}

  /**
   * The bits to flip so that a signed {@code max} computes MAX or MIN of any integers. The sign bit
   * turns unsigned order into signed order, and flipping all bits reverses the order.
   */
  private static long orderMask(Operator operator, Element element, long signBit) {
    long mask = element.family == Element.Family.UNSIGNED ? signBit : 0;
    return operator == Operator.MIN ? ~mask : mask;
  }

  static void apply(Operator operator, Element element, byte[] a, byte[] b, int bytes) {
    int n = bytes / Byte.BYTES;
    int flip = (int) orderMask(operator, element, Byte.MIN_VALUE);
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < n; i++) {
          a[i] += b[i];
        }
      }
      case PROD -> {
        for (int i = 0; i < n; i++) {
          a[i] *= b[i];
        }
      }
      default -> {
        for (int i = 0; i < n; i++) {
          a[i] = (byte) (Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip);
        }
      }
    }
  }

  static void apply(Operator operator, Element element, short[] a, short[] b, int bytes) {
    int n = bytes / Short.BYTES;
    int flip = (int) orderMask(operator, element, Short.MIN_VALUE);
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < n; i++) {
          a[i] += b[i];
        }
      }
      case PROD -> {
        for (int i = 0; i < n; i++) {
          a[i] *= b[i];
        }
      }
      default -> {
        for (int i = 0; i < n; i++) {
          a[i] = (short) (Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip);
        }
      }
    }
  }

  static void apply(Operator operator, Element element, int[] a, int[] b, int bytes) {
    int n = bytes / Integer.BYTES;
    int flip = (int) orderMask(operator, element, Integer.MIN_VALUE);
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < n; i++) {
          a[i] += b[i];
        }
      }
      case PROD -> {
        for (int i = 0; i < n; i++) {
          a[i] *= b[i];
        }
      }
      default -> {
        for (int i = 0; i < n; i++) {
          a[i] = Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip;
        }
      }
    }
  }

  static void apply(Operator operator, Element element, long[] a, long[] b, int bytes) {
    int n = bytes / Long.BYTES;
    long flip = orderMask(operator, element, Long.MIN_VALUE);
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < n; i++) {
          a[i] += b[i];
        }
      }
      case PROD -> {
        for (int i = 0; i < n; i++) {
          a[i] *= b[i];
        }
      }
      default -> {
        for (int i = 0; i < n; i++) {
          a[i] = Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip;
        }
      }
    }
  }

  static void apply(Operator operator, Element element, float[] a, float[] b, int bytes) {
    int n = bytes / Float.BYTES;
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < n; i++) {
          a[i] += b[i];
        }
      }
      case PROD -> multiply(element.family == Element.Family.COMPLEX, a, b, n);
      case MAX -> {
        for (int i = 0; i < n; i++) {
          a[i] = Math.max(a[i], b[i]);
        }
      }
      default -> {
        for (int i = 0; i < n; i++) {
          a[i] = Math.min(a[i], b[i]);
        }
      }
    }
  }

  private static void multiply(boolean complex, float[] a, float[] b, int n) {
    if (complex) {
      for (int i = 0; i < n; i += 2) {
        float real = a[i] * b[i] - a[i + 1] * b[i + 1];
        a[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
        a[i] = real;
      }
    } else {
      for (int i = 0; i < n; i++) {
        a[i] *= b[i];
      }
    }
  }

  static void apply(Operator operator, Element element, double[] a, double[] b, int bytes) {
    int n = bytes / Double.BYTES;
    switch (operator) {
      case SUM -> {
        for (int i = 0; i < n; i++) {
          a[i] += b[i];
        }
      }
      case PROD -> multiply(element.family == Element.Family.COMPLEX, a, b, n);
      case MAX -> {
        for (int i = 0; i < n; i++) {
          a[i] = Math.max(a[i], b[i]);
        }
      }
      default -> {
        for (int i = 0; i < n; i++) {
          a[i] = Math.min(a[i], b[i]);
        }
      }
    }
  }

  private static void multiply(boolean complex, double[] a, double[] b, int n) {
    if (complex) {
      for (int i = 0; i < n; i += 2) {
        double real = a[i] * b[i] - a[i + 1] * b[i + 1];
        a[i + 1] = a[i] * b[i + 1] + a[i + 1] * b[i];
        a[i] = real;
      }
    } else {
      for (int i = 0; i < n; i++) {
        a[i] *= b[i];
      }
    }
  }
}
