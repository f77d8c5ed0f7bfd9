package dev.huddlempi.collectives.schedule;

import dev.huddlempi.collectives.reduce.Predefined;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * The arguments on which all ranks in a collective must agree, packed into one long. Every message
 * and every barrier in shared memory carries it, so that ranks detect mismatched calls.
 *
 * <pre>
 *  63     58         46          36      0
 *  | kind | root + 1 | reduction | bytes |
 * </pre>
 *
 * A field that does not apply, or in which ranks may differ, is 0.
 */
public final class Signature {
  public static final int NO_ROOT = -1;
  public static final long BARRIER = of(Kind.BARRIER, NO_ROOT, 0, 0);

  private static final int KIND_SHIFT = 58;
  private static final int ROOT_SHIFT = 46;
  private static final int REDUCTION_SHIFT = 36;

  private Signature() {}

  public static long of(Kind kind, int root, int reductionCode, long bytes) {
    return (long) kind.ordinal() << KIND_SHIFT
        | field(root + 1L, 0, KIND_SHIFT - ROOT_SHIFT) << ROOT_SHIFT
        | (long) reductionCode << REDUCTION_SHIFT
        | field(bytes, 0, REDUCTION_SHIFT);
  }

  private static long field(long word, int from, int to) {
    return word >>> from & (1L << (to - from)) - 1;
  }

  /** Whether two ranks may make these calls together. Neighbourhood calls need only one kind. */
  public static boolean agree(long one, long other) {
    Kind kind = kind(one);
    return one == other
        || isIdle(one)
        || isIdle(other)
        || (kind == kind(other)
            && (kind == Kind.NEIGHBOR_ALLGATHER || kind == Kind.NEIGHBOR_ALLTOALL));
  }

  /** On an intercommunicator, the ranks that pass PROC_NULL know neither the root nor the size. */
  private static boolean isIdle(long signature) {
    return switch (kind(signature)) {
      case BCAST, GATHER, GATHERV, SCATTER, SCATTERV, REDUCE -> rootOf(signature) == NO_ROOT;
      default -> false;
    };
  }

  /** Whether a call with signature {@code own} may receive a message with {@code other}. */
  static boolean accepts(long own, long other) {
    return own == other
        || (kind(own) == Kind.BCAST_AT_MOST
            && own >>> REDUCTION_SHIFT == other >>> REDUCTION_SHIFT);
  }

  /** Whether no rank can finish this call before all have made it. */
  public static boolean waitsForAll(long signature) {
    return switch (kind(signature)) {
      case BARRIER -> true;
      case ALLREDUCE, ALLGATHER, ALLTOALL -> field(signature, 0, REDUCTION_SHIFT) > 0;
      default -> false;
    };
  }

  private static int rootOf(long signature) {
    return (int) field(signature, ROOT_SHIFT, KIND_SHIFT) - 1;
  }

  private static Kind kind(long signature) {
    return Kind.values()[(int) (signature >>> KIND_SHIFT)];
  }

  /** Tells the tracer that this rank takes part in a collective. */
  public static void trace(Channel channel, long signature) {
    if (Tracing.ON) {
      Tracing.tracer()
          .enteredCollective(channel, rootOf(signature), field(signature, 0, REDUCTION_SHIFT));
    }
  }

  /** For a deadlock report: this rank waits for a peer to join a collective. */
  public static WaitDependency waitingFor(Channel channel, int peer, int sequence, long signature) {
    return new WaitDependency(AwaitedAction.JOIN, channel, peer, sequence, describe(signature));
  }

  /** The call in words, such as "reduce (root 1, SUM of 300 INT32, 1200 bytes)". */
  public static String describe(long signature) {
    int root = rootOf(signature);
    int reduction = (int) field(signature, REDUCTION_SHIFT, ROOT_SHIFT);
    long bytes = field(signature, 0, REDUCTION_SHIFT);
    StringJoiner details = new StringJoiner(", ", " (", ")").setEmptyValue("");
    if (root != NO_ROOT) {
      details.add("root " + root);
    }
    if (reduction != 0) {
      details.add(Predefined.describe(reduction, bytes));
    }
    if (bytes != 0) {
      details.add(bytes + " bytes");
    }
    Kind kind = kind(signature) == Kind.BCAST_AT_MOST ? Kind.BCAST : kind(signature);
    return kind.name().toLowerCase(Locale.ROOT) + details;
  }
}
