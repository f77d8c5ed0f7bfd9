package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Predefined;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Tracing;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * What all ranks of a collective must agree on, in one word that travels with its messages.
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

  private static final int KIND_SHIFT = 58;
  private static final int ROOT_SHIFT = 46;
  private static final int REDUCTION_SHIFT = 36;

  private Signature() {}

  static long of(Kind kind, int root, int reductionCode, long bytes) {
    return (long) kind.ordinal() << KIND_SHIFT
        | field(root + 1L, 0, KIND_SHIFT - ROOT_SHIFT) << ROOT_SHIFT
        | (long) reductionCode << REDUCTION_SHIFT
        | field(bytes, 0, REDUCTION_SHIFT);
  }

  private static long field(long word, int from, int to) {
    return word >>> from & (1L << (to - from)) - 1;
  }

  /** Whether two ranks may make these calls together. Only neighbours need agree on a size. */
  public static boolean agree(long one, long other) {
    Kind kind = kind(one);
    return one == other
        || (kind == kind(other)
            && (kind == Kind.NEIGHBOR_ALLGATHER || kind == Kind.NEIGHBOR_ALLTOALL));
  }

  /** Whether a message with the other signature belongs to the call with this one. */
  static boolean accepts(long own, long other) {
    return own == other
        || (kind(own) == Kind.BCAST_AT_MOST
            && own >>> REDUCTION_SHIFT == other >>> REDUCTION_SHIFT);
  }

  private static Kind kind(long signature) {
    return Kind.values()[(int) (signature >>> KIND_SHIFT)];
  }

  /** Tells the tracer that this rank takes part in a collective. */
  static void trace(Channel channel, long signature) {
    if (Tracing.ON) {
      Tracing.tracer()
          .enteredCollective(
              channel, (int) rootOf(signature), field(signature, 0, REDUCTION_SHIFT));
    }
  }

  private static long rootOf(long signature) {
    return field(signature, ROOT_SHIFT, KIND_SHIFT) - 1;
  }

  /** Such as "reduce (root 1, SUM of 300 INT32, 1200 bytes)". */
  public static String describe(long signature) {
    long root = rootOf(signature);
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
