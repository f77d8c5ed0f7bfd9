package dev.huddlempi;

import dev.huddlempi.collectives.reduce.Element;
import dev.huddlempi.collectives.reduce.Operator;
import dev.huddlempi.collectives.reduce.Predefined;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.runtime.datatype.Primitive;
import dev.huddlempi.runtime.datatype.UserReduction;
import dev.huddlempi.runtime.error.ErrorKind;
import java.nio.ByteBuffer;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** An operation for reductions. Operands are always combined from the left, in rank order. */
public final class Op {
  public static final Op SUM = new Op(Operator.SUM);
  public static final Op PROD = new Op(Operator.PROD);

  /** As {@link Math#max}: NaN wins, and 0.0 is above -0.0. */
  public static final Op MAX = new Op(Operator.MAX);

  public static final Op MIN = new Op(Operator.MIN);
  public static final Op LAND = new Op(Operator.LAND);
  public static final Op LOR = new Op(Operator.LOR);
  public static final Op LXOR = new Op(Operator.LXOR);
  public static final Op BAND = new Op(Operator.BAND);
  public static final Op BOR = new Op(Operator.BOR);
  public static final Op BXOR = new Op(Operator.BXOR);

  /** For pair types: the largest value, with the lowest of its indexes. */
  public static final Op MAXLOC = new Op(Operator.MAXLOC);

  public static final Op MINLOC = new Op(Operator.MINLOC);

  /** For accumulates on a {@link Window}: the origin's value. */
  public static final Op REPLACE = new Op("REPLACE", null, null, null);

  /** For fetches from a {@link Window}: the target's value. */
  public static final Op NO_OP = new Op("NO_OP", null, null, null);

  /** A program's own operation, on whole vectors of any type. */
  @FunctionalInterface
  public interface UserFunction {
    /**
     * Sets {@code right[i] = left[i] op right[i]} for {@code count} items. Both buffers are in
     * native order, and laid out by the type.
     */
    void combine(ByteBuffer left, ByteBuffer right, int count, Datatype type);
  }

  private final String name;
  private final @Nullable Operator operator;
  private final @Nullable UserFunction function;
  private final @Nullable Primitive operand;

  private Op(Operator operator) {
    this(operator.name(), operator, null, null);
  }

  private Op(
      String name,
      @Nullable Operator operator,
      @Nullable UserFunction function,
      @Nullable Primitive operand) {
    this.name = name;
    this.operator = operator;
    this.function = function;
    this.operand = operand;
  }

  /** An operation that need not be commutative. */
  public static Op of(UserFunction function) {
    return new Op("a user operation", null, function, null);
  }

  public static Op ofInts(java.util.function.IntBinaryOperator operation) {
    return elementwise(
        Primitive.INT,
        (left, right, at) ->
            right.putInt(at, operation.applyAsInt(left.getInt(at), right.getInt(at))));
  }

  public static Op ofLongs(LongBinaryOperator operation) {
    return elementwise(
        Primitive.LONG,
        (left, right, at) ->
            right.putLong(at, operation.applyAsLong(left.getLong(at), right.getLong(at))));
  }

  public static Op ofDoubles(java.util.function.DoubleBinaryOperator operation) {
    return elementwise(
        Primitive.DOUBLE,
        (left, right, at) ->
            right.putDouble(at, operation.applyAsDouble(left.getDouble(at), right.getDouble(at))));
  }

  private interface ElementFunction {
    void combine(ByteBuffer left, ByteBuffer right, int offset);
  }

  private static Op elementwise(Primitive operand, ElementFunction element) {
    UserFunction whole =
        (left, right, count, type) -> {
          for (int at = 0; at < left.capacity(); at += operand.bytes) {
            element.combine(left, right, at);
          }
        };
    return new Op("an operation on " + operand.type + "s", null, whole, operand);
  }

  /** MPI's Reduce_local: sets {@code right[i] = left[i] op right[i]}. */
  public void reduceLocal(Buf left, Buf right) {
    ErrorKind.checkSameLength("bytes on the left", left.bytes(), "on the right", right.bytes());
    if (left.bytes() > 0
        && left.type().map.signature.element != right.type().map.signature.element) {
      throw ErrorKind.TYPE.error("cannot combine " + left + " with " + right + ".");
    }
    bind(right).newFold(right.bytes()).combine(left.region(), right.writable(), right.writable());
  }

  @Override
  public String toString() {
    return name;
  }

  /** Null if this is a program's own operation, or does not apply to the type. */
  @Nullable Reduction predefinedFor(Datatype type) {
    Element element = type.map.signature.element;
    return operator == null || element == null ? null : Predefined.of(operator, element);
  }

  /** This operation on a buffer's type. */
  Reduction bind(Buf buf) {
    Reduction predefined = predefinedFor(buf.type());
    if (predefined != null) {
      return predefined;
    }

    if (function != null && operand == null) {
      return bind(function, buf.type());
    }
    if (function != null && operand != null && buf.type().map.signature.primitive == operand) {
      return bind(function, Datatype.BYTE.contiguous(operand.bytes));
    }
    throw ErrorKind.OP.error("cannot apply " + name + " to " + buf.type() + ".");
  }

  private static Reduction bind(UserFunction function, Datatype type) {
    return new UserReduction(
        (left, right, count) -> function.combine(left, right, count, type), type.map);
  }
}
