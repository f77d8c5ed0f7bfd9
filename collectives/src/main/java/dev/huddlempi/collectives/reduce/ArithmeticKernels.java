package dev.huddlempi.collectives.reduce;

import dev.huddlempi.transport.memory.Regions;

/**
 * SUM, PROD, MAX and MIN with Java's arithmetic: the one place with code for each primitive type.
 * The loops stay plain, so that the JIT vectorises them.
 */
final class ArithmeticKernels {
  private ArithmeticKernels() {}

  static Fold of(Operator operator, Element element, int bytes) {
    boolean unsigned = element.family == Element.Family.UNSIGNED;
    boolean complex = element.family == Element.Family.COMPLEX;
    return switch (element) {
      case INT8, UINT8 -> new Bytes(operator, unsigned, new byte[bytes], new byte[bytes]);
      case INT16, UINT16 ->
          new Shorts(operator, unsigned, new short[bytes / 2], new short[bytes / 2]);
      case INT32, UINT32 -> new Ints(operator, unsigned, new int[bytes / 4], new int[bytes / 4]);
      case INT64, UINT64 -> new Longs(operator, unsigned, new long[bytes / 8], new long[bytes / 8]);
      case FLOAT, FLOAT_COMPLEX ->
          new Floats(operator, complex, new float[bytes / 4], new float[bytes / 4]);
      case DOUBLE, DOUBLE_COMPLEX ->
          new Doubles(operator, complex, new double[bytes / 8], new double[bytes / 8]);
      default -> throw new IllegalArgumentException(operator + " does not apply to " + element);
    };
  }

  private static final class Bytes extends Kernel<byte[]> {
    /** Flipping this bit turns unsigned order into signed order. */
    private final byte flip;

    Bytes(Operator operator, boolean unsigned, byte[] result, byte[] operand) {
      super(operator, result, Regions.of(result), operand, Regions.of(operand));
      flip = unsigned ? Byte.MIN_VALUE : 0;
    }

    @Override
    void apply(byte[] a, byte[] b, int bytes) {
      int n = bytes / Byte.BYTES;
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
        case MAX -> {
          for (int i = 0; i < n; i++) {
            a[i] = (byte) (Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip);
          }
        }
        default -> {
          for (int i = 0; i < n; i++) {
            a[i] = (byte) (Math.min(a[i] ^ flip, b[i] ^ flip) ^ flip);
          }
        }
      }
    }
  }

  private static final class Shorts extends Kernel<short[]> {
    private final short flip;

    Shorts(Operator operator, boolean unsigned, short[] result, short[] operand) {
      super(operator, result, Regions.of(result), operand, Regions.of(operand));
      flip = unsigned ? Short.MIN_VALUE : 0;
    }

    @Override
    void apply(short[] a, short[] b, int bytes) {
      int n = bytes / Short.BYTES;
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
        case MAX -> {
          for (int i = 0; i < n; i++) {
            a[i] = (short) (Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip);
          }
        }
        default -> {
          for (int i = 0; i < n; i++) {
            a[i] = (short) (Math.min(a[i] ^ flip, b[i] ^ flip) ^ flip);
          }
        }
      }
    }
  }

  private static final class Ints extends Kernel<int[]> {
    private final int flip;

    Ints(Operator operator, boolean unsigned, int[] result, int[] operand) {
      super(operator, result, Regions.of(result), operand, Regions.of(operand));
      flip = unsigned ? Integer.MIN_VALUE : 0;
    }

    @Override
    void apply(int[] a, int[] b, int bytes) {
      int n = bytes / Integer.BYTES;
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
        case MAX -> {
          for (int i = 0; i < n; i++) {
            a[i] = Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip;
          }
        }
        default -> {
          for (int i = 0; i < n; i++) {
            a[i] = Math.min(a[i] ^ flip, b[i] ^ flip) ^ flip;
          }
        }
      }
    }
  }

  private static final class Longs extends Kernel<long[]> {
    private final long flip;

    Longs(Operator operator, boolean unsigned, long[] result, long[] operand) {
      super(operator, result, Regions.of(result), operand, Regions.of(operand));
      flip = unsigned ? Long.MIN_VALUE : 0;
    }

    @Override
    void apply(long[] a, long[] b, int bytes) {
      int n = bytes / Long.BYTES;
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
        case MAX -> {
          for (int i = 0; i < n; i++) {
            a[i] = Math.max(a[i] ^ flip, b[i] ^ flip) ^ flip;
          }
        }
        default -> {
          for (int i = 0; i < n; i++) {
            a[i] = Math.min(a[i] ^ flip, b[i] ^ flip) ^ flip;
          }
        }
      }
    }
  }

  private static final class Floats extends Kernel<float[]> {
    private final boolean complex;

    Floats(Operator operator, boolean complex, float[] result, float[] operand) {
      super(operator, result, Regions.of(result), operand, Regions.of(operand));
      this.complex = complex;
    }

    @Override
    void apply(float[] a, float[] b, int bytes) {
      int n = bytes / Float.BYTES;
      switch (operator) {
        case SUM -> {
          for (int i = 0; i < n; i++) {
            a[i] += b[i];
          }
        }
        case PROD -> multiply(a, b, n);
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

    private void multiply(float[] a, float[] b, int n) {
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
  }

  private static final class Doubles extends Kernel<double[]> {
    private final boolean complex;

    Doubles(Operator operator, boolean complex, double[] result, double[] operand) {
      super(operator, result, Regions.of(result), operand, Regions.of(operand));
      this.complex = complex;
    }

    @Override
    void apply(double[] a, double[] b, int bytes) {
      int n = bytes / Double.BYTES;
      switch (operator) {
        case SUM -> {
          for (int i = 0; i < n; i++) {
            a[i] += b[i];
          }
        }
        case PROD -> multiply(a, b, n);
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

    private void multiply(double[] a, double[] b, int n) {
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
}
