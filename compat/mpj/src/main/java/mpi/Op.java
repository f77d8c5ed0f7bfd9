package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.ErrorClass;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** An operation for reductions. Operands are combined in rank order, whatever {@code commute}. */
public class Op {
  private final dev.huddlempi.@Nullable Op predefined;
  private final @Nullable User_function function;
  private boolean freed;

  public Op(User_function function, boolean commute) throws MPIException {
    this.function = MpjErrors.given(function, "the function");
    predefined = null;
  }

  Op(dev.huddlempi.Op predefined) {
    this.predefined = predefined;
    function = null;
  }

  /** The operation stays usable, except under {@code --check}. */
  public void free() throws MPIException {
    freed = true;
  }

  /** Must stay empty, or the JVM registers every instance with its finalizer thread. */
  @Override
  @SuppressWarnings({"deprecation", "removal", "Finalize"})
  public void finalize() throws MPIException {}

  static Op given(@Nullable Op op) {
    return MpjErrors.given(op, "an operation");
  }

  /** Items of a primitive array, as this operation has to see them. */
  final Buf operand(@Nullable Object array, long offset, long count, Datatype type) {
    boolean locates =
        predefined == dev.huddlempi.Op.MAXLOC || predefined == dev.huddlempi.Op.MINLOC;
    return type.view(array, offset, count, locates ? type.asPairs : type.api);
  }

  final Buf operand(ArrayItems items) {
    return operand(items.array(), items.offset(), items.count(), items.type());
  }

  final dev.huddlempi.Op onPrimitives(Datatype type) {
    return predefined != null ? predefined : UserFunctions.onPrimitives(function(type), type);
  }

  /** The operation on the objects of items like these. */
  final BinaryOperator<Object[]> onObjects(ArrayItems model) {
    return UserFunctions.onObjects(function(model.type()), model);
  }

  private User_function function(Datatype type) {
    if (function == null) {
      throw MpjErrors.of(
          ErrorClass.OP,
          "cannot apply "
              + predefined
              + " to "
              + type.base
              + ". Pass an Op made from a User_function.");
    }
    if (freed) {
      MpjErrors.breach("was given an operation that has been freed. Free it after its last use.");
    }
    return function;
  }
}
