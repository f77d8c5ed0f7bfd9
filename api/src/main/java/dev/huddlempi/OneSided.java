package dev.huddlempi;

import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Layout;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.Tracing;
import org.jspecify.annotations.Nullable;

/**
 * The calls that read and write a window. Each needs an open epoch on its target, and is complete,
 * with its buffers free, once that epoch ends or is flushed. Accumulates are atomic.
 */
public abstract class OneSided {
  final Comm comm;
  final Exposure exposure;
  final Epochs epochs;

  OneSided(Comm comm, Exposure exposure) {
    this.comm = comm;
    this.exposure = exposure;
    epochs = new Epochs(comm, exposure.routes);
  }

  public final void put(Buf origin, Target target) {
    copyTo(origin, target);
  }

  public final void get(Buf origin, Target target) {
    copyFrom(origin, target);
  }

  /** Combines the origin into the target with a predefined operation, or {@link Op#REPLACE}. */
  public final void accumulate(Buf origin, Target target, Op op) {
    combine(origin, target, op);
  }

  /**
   * An accumulate that also fetches what was there before. With {@link Op#NO_OP} it only fetches.
   */
  public final void getAccumulate(Buf origin, Buf result, Target target, Op op) {
    fetch(origin, result, target, op);
  }

  /** A {@link #put} whose request completes when the buffer is free. */
  public final Request rput(Buf origin, Target target) {
    return new Request(comm, copyTo(origin, target), null);
  }

  /** A {@link #get} whose request completes when the buffer is filled. */
  public final Request rget(Buf origin, Target target) {
    return reading(copyFrom(origin, target), target);
  }

  public final Request raccumulate(Buf origin, Target target, Op op) {
    return new Request(comm, combine(origin, target, op), null);
  }

  public final Request rgetAccumulate(Buf origin, Buf result, Target target, Op op) {
    return reading(fetch(origin, result, target, op), target);
  }

  /** Combines a long into the target, waits, and returns the long that was there before. */
  public final long fetchAndOp(long value, Target target, Op op) {
    DirectRoute direct =
        op == Op.SUM && target.type == null
            ? plainRoute(target.rank, target.displacement, Long.BYTES)
            : null;
    if (direct != null) {
      return direct.fetchAndAdd(target.displacement * exposure.units[target.rank], value);
    }
    long[] word = {value};
    Buf buf = Buf.of(word);
    finish(fetch(buf, buf, target, op), target);
    return word[0];
  }

  /** Replaces one integer if it equals {@code expected}, and fetches what was there before. */
  public final void compareAndSwap(Buf expected, Buf replacement, Buf result, Target target) {
    swap(expected, replacement, result, target);
  }

  /** The same for a long; waits, and returns the long that was there before. */
  public final long compareAndSwap(long expected, long replacement, Target target) {
    long[] word = {replacement};
    Buf buf = Buf.of(word);
    finish(swap(Buf.of(new long[] {expected}), buf, buf, target), target);
    return word[0];
  }

  /** The route for an access to contiguous bytes, if it is direct and needs no further check. */
  final @Nullable DirectRoute plainRoute(int rank, long displacement, long bytes) {
    return !Checking.ON
            && !Tracing.ON
            && rank >= 0
            && rank < exposure.routes.length
            && exposure.routes[rank] instanceof DirectRoute direct
            && comm.isUsable()
            && epochs.mayAccess(rank)
            && (displacement | exposure.units[rank]) >>> 31 == 0
            && bytes <= exposure.bytes[rank] - displacement * exposure.units[rank]
        ? direct
        : null;
  }

  private Request reading(Operation operation, Target target) {
    // The program may wait for the request, and then write where it has read.
    epochs.order(target.rank);
    return new Request(comm, operation, null);
  }

  private void finish(Operation operation, Target target) {
    epochs.order(target.rank);
    if (!operation.isMet()) {
      // A flush also tells of an access that the owner has refused.
      exposure.routes[target.rank].flush();
    }
  }

  /** False for {@link Mpi#PROC_NULL}, in which case no other argument is looked at. */
  private boolean reaches(Target target) {
    if (!epochs.checkRank(target.rank)) {
      return false;
    }
    epochs.checkAccess(target.rank);
    if (target.bytes < 0) {
      throw badCount(target);
    }
    return true;
  }

  private MpiException badCount(Target target) {
    return comm.error(
        ErrorClass.COUNT,
        "was given a target count of "
            + target.count
            + ", which is "
            + (target.count < 0 ? "negative." : "beyond any window."));
  }

  private Operation copyTo(Buf origin, Target target) {
    return reaches(target) ? write(Action.PUT, origin, target) : Send.SENT;
  }

  private Operation copyFrom(Buf origin, Target target) {
    return reaches(target) ? read(Action.GET, Regions.EMPTY, origin, target) : Send.SENT;
  }

  private Operation combine(Buf origin, Target target, Op op) {
    return reaches(target) ? write(action(op, origin, target, false), origin, target) : Send.SENT;
  }

  private Operation swap(Buf expected, Buf replacement, Buf result, Target target) {
    if (!reaches(target)) {
      return Send.SENT;
    }
    Datatype type = result.type();
    if (Op.BAND.predefinedFor(type) == null
        || type.composition().elements != 1
        || result.count() != 1
        || expected.bytes() != result.bytes()
        || replacement.bytes() != result.bytes()) {
      throw comm.error(
          ErrorClass.TYPE,
          "takes one integer or boolean in each buffer, but was given "
              + expected
              + ", "
              + replacement
              + " and "
              + result
              + ".");
    }
    Region operand = Regions.allocate(2 * type.size());
    Region.copy(replacement.region(), 0, operand, 0, type.size());
    Region.copy(expected.region(), 0, operand, type.size(), type.size());
    checkSameSize(result, target, type.size());
    return read(Action.COMPARE_AND_SWAP, operand, result, target);
  }

  private Operation fetch(Buf origin, Buf result, Target target, Op op) {
    if (!reaches(target)) {
      return Send.SENT;
    }
    int action = action(op, result, target, true);
    if (action == Action.NO_OP) {
      return read(action, Regions.EMPTY, result, target);
    }
    checkSameElement(origin.type(), result.type());
    checkSameSize(result, target, origin.bytes());
    return read(action, origin.region(), result, target);
  }

  private void checkSameSize(Buf result, Target target, long operandBytes) {
    long targetBytes = target.type == null ? result.bytes() : target.bytes;
    if (operandBytes != targetBytes) {
      throw comm.error(
          ErrorClass.COUNT,
          "was given an origin of " + operandBytes + " bytes for a target of " + targetBytes + ".");
    }
  }

  private int action(Op op, Buf own, Target target, boolean fetches) {
    if (target.type != null) {
      checkSameElement(own.type(), target.type);
    }
    Reduction predefined = op.predefinedFor(own.type());
    if (predefined != null) {
      return predefined.code();
    }
    if (op == Op.REPLACE || (op == Op.NO_OP && fetches)) {
      return op == Op.REPLACE ? Action.REPLACE : Action.NO_OP;
    }
    throw comm.error(ErrorClass.OP, "cannot apply " + op + " to " + own.type() + " in a window.");
  }

  private void checkSameElement(Datatype one, Datatype other) {
    if (one.composition().element != other.composition().element) {
      throw comm.error(
          ErrorClass.TYPE,
          "cannot combine "
              + one
              + " with "
              + other
              + ": both must be made of the same basic type.");
    }
  }

  private Operation write(int action, Buf origin, Target target) {
    if (target.type != null && origin.bytes() > target.bytes) {
      throw tooSmall(target.type.quantity(target.count), origin.toString());
    }
    return access(action, origin, origin.bytes(), origin.region(), Regions.EMPTY, target);
  }

  private Operation read(int action, Region operand, Buf result, Target target) {
    long bytes = target.type == null ? result.bytes() : target.bytes;
    if (target.type != null && bytes > result.bytes()) {
      throw tooSmall(result.toString(), target.type.quantity(target.count));
    }
    return access(action, result, bytes, operand, result.writable(), target);
  }

  private MpiException tooSmall(String room, String data) {
    return comm.error(ErrorClass.TRUNCATE, "has room for " + room + ", but moves " + data + ".");
  }

  private Operation access(
      int action, Buf own, long bytes, Region operand, Region result, Target target) {
    int rank = target.rank;
    if (Tracing.ON) {
      Tracing.tracer().accessedWindow(comm.channel(), rank, bytes, operand.bytes() == 0);
    }
    Datatype type = target.type == null ? own.type() : target.type;
    Layout layout =
        type.isDense() ? null : type.layout(target.type == null ? own.count() : target.count);
    if (bytes == 0) {
      return Send.SENT;
    }
    long offset = target.displacement * exposure.units[rank];
    long low = layout == null ? 0 : layout.low();
    long high = layout == null ? bytes : layout.high();
    if (offset < 0
        || Math.multiplyHigh(target.displacement, exposure.units[rank]) != 0
        || low < -offset
        || high > exposure.bytes[rank] - offset) {
      throw outside(target, offset + low, offset + high - 1);
    }
    if (Checking.ON) {
      epochs.log.add(rank, action, offset, layout, bytes);
    }
    return exposure.routes[rank].perform(action, offset, layout, bytes, operand, result);
  }

  private MpiException outside(Target target, long first, long last) {
    int rank = target.rank;
    return comm.error(
        ErrorClass.DISP,
        "was given displacement "
            + target.displacement
            + ", and so reaches bytes "
            + first
            + " to "
            + last
            + " of rank "
            + rank
            + ", whose window has "
            + exposure.bytes[rank]
            + " bytes.");
  }
}
