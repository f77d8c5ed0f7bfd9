package mpi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.Extensions;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** An operation for reductions. Operands are combined in rank order, even if they commute. */
public class Op {
  private final dev.huddlempi.@Nullable Op predefined;
  private final @Nullable User_function function;
  private boolean freed;

  public Op(User_function function, boolean commute) throws MPIException {
    this.function = MpjErrors.nonNull(function, "the function");
    predefined = null;
  }

  Op(dev.huddlempi.Op predefined) {
    this.predefined = predefined;
    function = null;
  }

  /** Only marks the operation as freed. Using it later is an error only under {@code --check}. */
  public void free() throws MPIException {
    freed = true;
  }

  /** In MPJ Express's API. Unless it is empty, the JVM queues every instance for finalization. */
  @Override
  @SuppressWarnings({"deprecation", "removal", "Finalize"})
  public void finalize() throws MPIException {}

  static Op nonNull(@Nullable Op op) {
    return MpjErrors.nonNull(op, "an operation");
  }

  /** A view of a primitive array: of pairs for MAXLOC and MINLOC, otherwise of plain items. */
  final Buf operand(@Nullable Object array, long offset, long count, Datatype type) {
    boolean locates =
        predefined == dev.huddlempi.Op.MAXLOC || predefined == dev.huddlempi.Op.MINLOC;
    return type.view(array, offset, count, locates ? type.asPairs : type.api);
  }

  final Buf operand(ArrayItems items) {
    return operand(items.array(), items.offset(), items.count(), items.type());
  }

  final Buf input(ArrayItems items, @Nullable ArrayItems result) {
    return items.unaliased(operand(items), result);
  }

  final dev.huddlempi.Op onPrimitives(Datatype type) {
    return predefined != null ? predefined : adapt(function(type), type);
  }

  /** The function gets its operands as arrays, laid out by the program's datatype. */
  private static dev.huddlempi.Op adapt(User_function function, Datatype type) {
    return dev.huddlempi.Op.of(
        (left, right, count, apiType) -> {
          BaseType base = type.base;
          Object in = arrayOf(left, base);
          Object inOut = arrayOf(right, base);
          // The offset of the first item is 0, unless the type has negative displacements.
          long lowest = apiType.trueLowerBound() + Math.min(0, (count - 1L) * apiType.extent());
          int origin = (int) (Math.max(0, -lowest) >> base.shift);
          function.Call(in, origin, inOut, origin, count, type);
          base.viewOf(inOut).pack(Buf.of(right), 0);
        });
  }

  private static Object arrayOf(ByteBuffer bytes, BaseType base) {
    Object array = Array.newInstance(base.element, bytes.remaining() >> base.shift);
    base.viewOf(array).unpack(Buf.of(bytes), 0);
    return array;
  }

  /** This operation on arrays of objects that have the model's array class, count and datatype. */
  final BinaryOperator<Object[]> onObjects(ArrayItems model) {
    User_function user = function(model.type());
    return (left, right) -> {
      if (left.length != right.length) {
        throw MpjErrors.of(
            ErrorClass.COUNT,
            "gets %s objects from one rank, and %s from another."
                .formatted(left.length, right.length));
      }
      if (left.length == 0) {
        return right;
      }
      ArrayItems in = ObjectArrays.layOut(left, model);
      ArrayItems inOut = ObjectArrays.layOut(right, model);
      int origin = (int) in.offset();
      user.Call(
          requireNonNull(in.array()),
          origin,
          requireNonNull(inOut.array()),
          origin,
          model.count(),
          model.type());
      return ObjectArrays.objects(inOut);
    };
  }

  private User_function function(Datatype type) {
    if (function == null) {
      throw MpjErrors.of(
          ErrorClass.OP,
          "cannot apply %s to %s. Pass an Op made from a User_function."
              .formatted(predefined, type.base));
    }
    if (freed) {
      Extensions.tolerate(
          "was given an operation that has been freed. Free it after its last use.");
    }
    return function;
  }
}
