package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Predefined;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import org.jspecify.annotations.Nullable;

/** What a one-sided call does to its target. Reductions go by their own, positive codes. */
final class Action {
  static final int PUT = -1;
  static final int GET = -2;

  /** From here on, actions are atomic. */
  static final int REPLACE = -3;

  static final int NO_OP = -4;

  /** The operand is the new value, followed by the expected one. */
  static final int COMPARE_AND_SWAP = -5;

  /** A shared counter is the commonest use, and too short for a kernel to pay. */
  private static final int SUM_OF_LONGS =
      requireNonNull(Op.SUM.predefinedFor(Datatype.LONG)).code();

  private @Nullable Fold fold;
  private int foldCode;
  private long foldBytes;

  static boolean isAtomic(int action) {
    return action != PUT && action != GET;
  }

  /**
   * Applies an action to bytes of a target, whose old value goes to {@code result} unless that is
   * empty. Atomic actions come one at a time.
   */
  void apply(int action, Region target, long position, long bytes, Region operand, Region result) {
    if (action == PUT) {
      Region.copy(operand, 0, target, position, bytes);
    } else if (action == GET || action == NO_OP) {
      Region.copy(target, position, result, 0, bytes);
    } else if (action == SUM_OF_LONGS && bytes == Long.BYTES) {
      long before = target.getLong(position);
      target.putLong(position, before + operand.getLong(0));
      if (result.bytes() > 0) {
        result.putLong(0, before);
      }
    } else if (action > 0) {
      reduce(action, target, position, bytes, operand, result);
    } else {
      exchange(action, target, position, bytes, operand, result);
    }
  }

  private void reduce(
      int code, Region target, long position, long bytes, Region operand, Region result) {
    Fold working = fold;
    if (working == null || code != foldCode || bytes > foldBytes) {
      working = Predefined.byCode(code).newFold(bytes);
      fold = working;
      foldCode = code;
      foldBytes = bytes;
    }
    for (long at = 0; at < bytes; at += working.capacity()) {
      long piece = Math.min(working.capacity(), bytes - at);
      working.begin(target, position + at, piece);
      working.add(operand, at, piece);
      // Only now, since programs pass one buffer as both operand and result.
      if (result.bytes() > 0) {
        Region.copy(target, position + at, result, at, piece);
      }
      working.store(target, position + at, piece);
    }
  }

  private static void exchange(
      int action, Region target, long position, long bytes, Region operand, Region result) {
    Region incoming = result.bytes() > 0 ? operand.snapshot() : operand;
    if (result.bytes() > 0) {
      Region.copy(target, position, result, 0, bytes);
    }
    if (action == REPLACE || word(target, position, bytes) == word(incoming, bytes, bytes)) {
      Region.copy(incoming, 0, target, position, bytes);
    }
  }

  private static long word(Region region, long position, long bytes) {
    long[] word = new long[1];
    Region.copy(region, position, Regions.of(word), 0, bytes);
    return word[0];
  }
}
