package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.runtime.datatype.Primitive;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An operation for reductions. Operands are always combined in rank order. */
public final class Op implements Freeable {
  private final dev.huddlempi.@Nullable Op predefined;
  private final @Nullable UserFunction function;
  private final boolean commute;
  private boolean used;
  private boolean freed;

  public Op(UserFunction function, boolean commute) {
    this.predefined = null;
    this.function = function;
    this.commute = commute;
  }

  Op(dev.huddlempi.Op predefined) {
    this.predefined = predefined;
    this.function = null;
    this.commute = true;
  }

  public boolean isCommutative() {
    return commute;
  }

  @Override
  public void free() throws MPIException {
    Lifecycle.check();
    if (function == null) {
      throw Errors.raise(Errors.of(ErrorClass.OP, "cannot free a predefined operation."));
    }
    freed = true;
  }

  /** As in Open MPI, a user's operation is null before its first use and after it is freed. */
  public boolean isNull() {
    return function != null && (!used || freed);
  }

  dev.huddlempi.Op on(Datatype type) {
    return predefined != null ? predefined : userOperation(type);
  }

  private dev.huddlempi.Op userOperation(Datatype type) {
    UserFunction user = Objects.requireNonNull(function);
    if (freed && used) {
      throw Errors.nullHandle(ErrorClass.OP, "an operation");
    }
    if (freed) {
      // Open MPI creates an operation at its first use, so a free before that has no effect.
      Extensions.tolerate(
          "was given an operation that has been freed. Free it after its last use.");
      freed = false;
    }
    used = true;
    return dev.huddlempi.Op.of(
        (in, inOut, count, layout) -> {
          try {
            if (type.base == Primitive.BOOLEAN) {
              user.callOnArrays(in, inOut, count, type);
            } else {
              user.call(in, inOut, count, type);
            }
          } catch (MPIException failure) {
            throw Errors.of(ErrorClass.OP, "ran an operation that threw " + failure);
          }
        });
  }
}
