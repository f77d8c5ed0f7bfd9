package dev.huddlempi;

import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.TypeMatch;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.datatype.TypeMap;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.runtime.rma.WindowEngine;
import dev.huddlempi.runtime.rma.WindowOperation;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Send;

/**
 * Checks the buffers, types and operations of a window's accesses, and starts them.
 *
 * @param watchesBuffers whether {@code --check} has to see that the program leaves the buffers
 *     alone
 */
record WindowAccesses(CommunicatorState comm, WindowEngine engine, boolean watchesBuffers) {

  /** For a call that waits for its access, and has buffers of its own. */
  WindowAccesses withOwnBuffers() {
    return Checking.ON ? new WindowAccesses(comm, engine, false) : this;
  }

  /** An access whose request the program may wait for, and then write where it has read. */
  Operation reading(Operation access, Target target) {
    engine.epochs.order(target.rank);
    return access;
  }

  /** False for {@link Mpi#PROC_NULL}, in which case no other argument is looked at. */
  private boolean reaches(Target target) {
    if (!engine.epochs.checkRank(target.rank)) {
      return false;
    }
    engine.epochs.checkAccess(target.rank);
    if (target.bytes < 0) {
      throw badCount(target);
    }
    return true;
  }

  private RuntimeException badCount(Target target) {
    String reason = target.count < 0 ? "negative" : "beyond any window";
    return comm.error(
        ErrorKind.COUNT,
        "was given a target count of %s, which is %s.".formatted(target.count, reason));
  }

  Operation copyTo(Buf origin, Target target) {
    return reaches(target) ? write(WindowOperation.PUT, origin, target) : Send.SENT;
  }

  Operation copyFrom(Buf origin, Target target) {
    return reaches(target) ? read(WindowOperation.GET, Regions.EMPTY, origin, target) : Send.SENT;
  }

  Operation combine(Buf origin, Target target, Op op) {
    return reaches(target)
        ? write(operation(op, origin, target, false), origin, target)
        : Send.SENT;
  }

  Operation swap(Buf expected, Buf replacement, Buf result, Target target) {
    if (!reaches(target)) {
      return Send.SENT;
    }
    Datatype type = result.type();
    if (Op.BAND.predefinedFor(type) == null
        || type.map.signature.elements != 1
        || result.count() != 1
        || expected.bytes() != result.bytes()
        || replacement.bytes() != result.bytes()) {
      throw comm.error(
          ErrorKind.TYPE,
          "takes one integer or boolean in each buffer, but was given %s, %s and %s."
              .formatted(expected, replacement, result));
    }
    Region operand = Regions.allocate(2 * type.size());
    Region.copy(replacement.region(), 0, operand, 0, type.size());
    Region.copy(expected.region(), 0, operand, type.size(), type.size());
    checkSameSize(result, target, type.size());
    return read(WindowOperation.COMPARE_AND_SWAP, operand, result, target);
  }

  Operation fetch(Buf origin, Buf result, Target target, Op op) {
    if (!reaches(target)) {
      return Send.SENT;
    }
    int operation = operation(op, result, target, true);
    if (operation == WindowOperation.NO_OP) {
      return read(operation, Regions.EMPTY, result, target);
    }
    checkSameElement(origin.type(), result.type());
    checkSameSize(result, target, origin.bytes());
    return read(operation, origin.region(), result, target);
  }

  private void checkSameSize(Buf result, Target target, long operandBytes) {
    long targetBytes = target.type == null ? result.bytes() : target.bytes;
    if (operandBytes != targetBytes) {
      throw comm.error(
          ErrorKind.COUNT,
          "was given an origin of " + operandBytes + " bytes for a target of " + targetBytes + ".");
    }
  }

  private int operation(Op op, Buf own, Target target, boolean fetches) {
    if (target.type != null) {
      checkSameElement(own.type(), target.type);
    }
    Reduction predefined = op.predefinedFor(own.type());
    if (predefined != null) {
      return predefined.code();
    }
    if (op == Op.REPLACE || (op == Op.NO_OP && fetches)) {
      return op == Op.REPLACE ? WindowOperation.REPLACE : WindowOperation.NO_OP;
    }
    throw comm.error(ErrorKind.OP, "cannot apply " + op + " to " + own.type() + " in a window.");
  }

  private void checkSameElement(Datatype one, Datatype other) {
    if (one.map.signature.element != other.map.signature.element) {
      throw comm.error(
          ErrorKind.TYPE,
          "cannot combine %s with %s: both must be made of the same basic type."
              .formatted(one, other));
    }
  }

  private Operation write(int operation, Buf origin, Target target) {
    if (target.type != null && origin.bytes() > target.bytes) {
      throw tooSmall(target.type.map.quantity(target.count), origin.toString());
    }
    return access(operation, origin, origin.bytes(), origin.region(), Regions.EMPTY, target);
  }

  private Operation read(int operation, Region operand, Buf result, Target target) {
    long bytes = target.type == null ? result.bytes() : target.bytes;
    if (target.type != null && bytes > result.bytes()) {
      throw tooSmall(result.toString(), target.type.map.quantity(target.count));
    }
    return access(operation, result, bytes, operand, result.writable(), target);
  }

  private RuntimeException tooSmall(String room, String data) {
    return comm.error(ErrorKind.TRUNCATE, "has room for " + room + ", but moves " + data + ".");
  }

  private Operation access(
      int operation, Buf own, long bytes, Region operand, Region result, Target target) {
    TypeMap type = (target.type == null ? own.type() : target.type).map;
    Layout layout =
        type.dense ? null : type.layout(target.type == null ? own.count() : target.count);
    if (Checking.ON && watchesBuffers) {
      if (target.type != null) {
        TypeMatch.checkAccess(own.typed(), type, target.count, bytes);
      }
      return engine.epochs.buffers.start(
          target.rank,
          operand,
          result.slice(0, Math.min(bytes, result.bytes())),
          room ->
              engine.access(
                  operation, target.rank, target.displacement, layout, bytes, operand, room));
    }
    return engine.access(
        operation, target.rank, target.displacement, layout, bytes, operand, result);
  }
}
