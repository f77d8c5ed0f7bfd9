package mpi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.function.BinaryOperator;

/**
 * Adapts a {@link User_function} to the API. The function gets its operands as arrays, laid out by
 * the program's datatype.
 */
final class UserFunctions {
  private UserFunctions() {}

  static dev.huddlempi.Op onPrimitives(User_function function, Datatype type) {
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

  static BinaryOperator<Object[]> onObjects(User_function function, ArrayItems model) {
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
      function.Call(
          requireNonNull(in.array()),
          origin,
          requireNonNull(inOut.array()),
          origin,
          model.count(),
          model.type());
      return ObjectArrays.objects(inOut);
    };
  }
}
