package dev.huddlempi.tests.sweep;

import static dev.huddlempi.tests.sweep.Scalar.Kind.FLOATING;
import static dev.huddlempi.tests.sweep.Scalar.Kind.LOGICAL;
import static dev.huddlempi.tests.sweep.Scalar.Kind.SIGNED;
import static dev.huddlempi.tests.sweep.Scalar.Kind.UNSIGNED;

import dev.huddlempi.Datatype;
import dev.huddlempi.Op;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.SplittableRandom;

/** A predefined datatype, with plain arithmetic on its packed form. */
record ModelType(Datatype type, Family family, Scalar first, Scalar second) {
  enum Family {
    INTEGER,
    REAL,
    TRUTH,
    COMPLEX,
    PAIR
  }

  /** Neither is commutative or associative, so only the fold in rank order gives their result. */
  static final Op ELEMENTWISE = Op.ofLongs(ModelType::mix);

  static final Op ON_VECTORS =
      Op.of(
          (left, right, count, type) -> {
            for (int i = 0; i < count; i++) {
              right.putLong(8 * i, mix(left.getLong(8 * i), right.getLong(8 * i)));
            }
          });

  static final List<ModelType> ALL =
      List.of(
          basic(Datatype.BYTE, SIGNED, 1),
          basic(Datatype.SHORT, SIGNED, 2),
          basic(Datatype.INT, SIGNED, 4),
          basic(Datatype.LONG, SIGNED, 8),
          basic(Datatype.CHAR, UNSIGNED, 2),
          basic(Datatype.UNSIGNED_BYTE, UNSIGNED, 1),
          basic(Datatype.UNSIGNED_SHORT, UNSIGNED, 2),
          basic(Datatype.UNSIGNED_INT, UNSIGNED, 4),
          basic(Datatype.UNSIGNED_LONG, UNSIGNED, 8),
          basic(Datatype.FLOAT, FLOATING, 4),
          basic(Datatype.DOUBLE, FLOATING, 8),
          basic(Datatype.BOOLEAN, LOGICAL, 1),
          complex(Datatype.FLOAT_COMPLEX, 4),
          complex(Datatype.DOUBLE_COMPLEX, 8),
          pair(Datatype.SHORT2, SIGNED, 2, SIGNED, 2),
          pair(Datatype.INT2, SIGNED, 4, SIGNED, 4),
          pair(Datatype.LONG2, SIGNED, 8, SIGNED, 8),
          pair(Datatype.FLOAT2, FLOATING, 4, FLOATING, 4),
          pair(Datatype.DOUBLE2, FLOATING, 8, FLOATING, 8),
          pair(Datatype.SHORT_INT, SIGNED, 2, SIGNED, 4),
          pair(Datatype.LONG_INT, SIGNED, 8, SIGNED, 4),
          pair(Datatype.FLOAT_INT, FLOATING, 4, SIGNED, 4),
          pair(Datatype.DOUBLE_INT, FLOATING, 8, SIGNED, 4));

  private static ModelType basic(Datatype type, Scalar.Kind kind, int bytes) {
    Family family =
        kind == FLOATING ? Family.REAL : kind == LOGICAL ? Family.TRUTH : Family.INTEGER;
    return new ModelType(type, family, new Scalar(kind, bytes), new Scalar(kind, 0));
  }

  private static ModelType complex(Datatype type, int bytes) {
    Scalar part = new Scalar(FLOATING, bytes);
    return new ModelType(type, Family.COMPLEX, part, part);
  }

  private static ModelType pair(
      Datatype type, Scalar.Kind value, int valueBytes, Scalar.Kind index, int indexBytes) {
    return new ModelType(
        type, Family.PAIR, new Scalar(value, valueBytes), new Scalar(index, indexBytes));
  }

  static ModelType of(Datatype type) {
    return ALL.stream().filter(model -> model.type == type).findFirst().orElseThrow();
  }

  private static long mix(long left, long right) {
    return 31 * left - right;
  }

  int bytes() {
    return first.bytes() + second.bytes();
  }

  /** The predefined operations that apply. */
  List<Op> operations() {
    return switch (family) {
      case INTEGER ->
          List.of(
              Op.SUM, Op.PROD, Op.MAX, Op.MIN, Op.LAND, Op.LOR, Op.LXOR, Op.BAND, Op.BOR, Op.BXOR);
      case REAL -> List.of(Op.SUM, Op.PROD, Op.MAX, Op.MIN);
      case TRUTH -> List.of(Op.LAND, Op.LOR, Op.LXOR, Op.BAND, Op.BOR, Op.BXOR);
      case COMPLEX -> List.of(Op.SUM, Op.PROD);
      case PAIR -> List.of(Op.MAXLOC, Op.MINLOC);
    };
  }

  byte[] random(int elements, long seed) {
    SplittableRandom random = new SplittableRandom(seed);
    ByteBuffer data = view(new byte[elements * bytes()]);
    for (int at = 0; at < data.capacity(); at += bytes()) {
      if (family == Family.PAIR) {
        // Few values, so that ties are common.
        first.put(data, at, random.nextInt(-2, 2));
        second.put(data, at + first.bytes(), random.nextInt(-50, 50));
      } else {
        first.putRandom(data, at, random);
      }
      if (family == Family.COMPLEX) {
        second.putRandom(data, at + first.bytes(), random);
      }
    }
    return data.array();
  }

  /** Returns {@code left op right}. */
  byte[] combine(Op op, byte[] left, byte[] right) {
    ByteBuffer result = view(left.clone());
    ByteBuffer operand = view(right);
    for (int at = 0; at < left.length; at += bytes()) {
      switch (family) {
        case INTEGER, TRUTH ->
            first.putInteger(
                result, at, apply(op, first.getInteger(result, at), first.getInteger(operand, at)));
        case REAL ->
            first.put(result, at, apply(op, first.get(result, at), first.get(operand, at)));
        case COMPLEX -> combineComplex(op, result, operand, at);
        case PAIR -> combinePairs(op, result, operand, at);
      }
    }
    return result.array();
  }

  private long apply(Op op, long a, long b) {
    if (op == Op.MAX || op == Op.MIN) {
      boolean less = first.kind() == UNSIGNED ? Long.compareUnsigned(a, b) < 0 : a < b;
      return less == (op == Op.MIN) ? a : b;
    }
    return switch (op.toString()) {
      case "SUM" -> a + b;
      case "PROD" -> a * b;
      case "LAND" -> a != 0 && b != 0 ? 1 : 0;
      case "LOR" -> a != 0 || b != 0 ? 1 : 0;
      case "LXOR" -> (a != 0) != (b != 0) ? 1 : 0;
      case "BAND" -> a & b;
      case "BOR" -> a | b;
      case "BXOR" -> a ^ b;
      default -> mix(a, b);
    };
  }

  private static double apply(Op op, double a, double b) {
    return op == Op.SUM ? a + b : op == Op.PROD ? a * b : (a < b) == (op == Op.MIN) ? a : b;
  }

  private void combineComplex(Op op, ByteBuffer result, ByteBuffer operand, int at) {
    int imaginary = at + first.bytes();
    double a = first.get(result, at);
    double b = first.get(result, imaginary);
    double c = first.get(operand, at);
    double d = first.get(operand, imaginary);
    first.put(result, at, op == Op.SUM ? a + c : first.round(a * c) - first.round(b * d));
    first.put(result, imaginary, op == Op.SUM ? b + d : first.round(a * d) + first.round(b * c));
  }

  private void combinePairs(Op op, ByteBuffer result, ByteBuffer operand, int at) {
    int index = at + first.bytes();
    double u = first.get(result, at);
    double v = first.get(operand, at);
    double i = second.get(result, index);
    double j = second.get(operand, index);
    double best = op == Op.MAXLOC ? Math.max(u, v) : Math.min(u, v);
    first.put(result, at, best);
    second.put(result, index, u == v ? Math.min(i, j) : u == best ? i : j);
  }

  private static ByteBuffer view(byte[] data) {
    return ByteBuffer.wrap(data).order(ByteOrder.nativeOrder());
  }
}
