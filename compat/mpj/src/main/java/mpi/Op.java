package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.Extensions;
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
    return predefined != null ? predefined : UserFunctions.onPrimitives(function(type), type);
  }

  /** This operation on arrays of objects that have the model's array class, count and datatype. */
  final BinaryOperator<Object[]> onObjects(ArrayItems model) {
    return UserFunctions.onObjects(function(model.type()), model);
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
