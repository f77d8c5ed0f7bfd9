package dev.huddlempi.runtime.rma;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.reduce.Element;
import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Operator;
import dev.huddlempi.collectives.reduce.Predefined;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import org.jspecify.annotations.Nullable;

/** What an access does to its target. A reduction goes by its own code, which is positive. */
public final class WindowOperation {
  public static final int PUT = -1;
  public static final int GET = -2;

  /** This operation and the following ones are atomic. */
  public static final int REPLACE = -3;

  public static final int NO_OP = -4;

  /** The operand is the new value, followed by the expected one. */
  public static final int COMPARE_AND_SWAP = -5;

  /** Has code of its own, since a shared counter is common, and too short for a kernel. */
  public static final int SUM_OF_LONGS =
      requireNonNull(Predefined.of(Operator.SUM, Element.INT64)).code();

  private @Nullable Fold fold;
  private int foldCode;
  private long foldBytes;

  static boolean isAtomic(int operation) {
    return operation != PUT && operation != GET;
  }

  /**
   * Applies an operation to bytes of a target, whose old value goes to {@code result} unless that
   * is empty. The caller keeps atomic operations from running at the same time.
   */
  void apply(
      int operation, Region target, long position, long bytes, Region operand, Region result) {
    if (operation == PUT) {
      Region.copy(operand, 0, target, position, bytes);
    } else if (operation == GET || operation == NO_OP) {
      Region.copy(target, position, result, 0, bytes);
    } else if (operation == SUM_OF_LONGS && bytes == Long.BYTES) {
      long before = target.getLong(position);
      target.putLong(position, before + operand.getLong(0));
      if (result.bytes() > 0) {
        result.putLong(0, before);
      }
    } else if (operation > 0) {
      reduce(operation, target, position, bytes, operand, result);
    } else {
      exchange(operation, target, position, bytes, operand, result);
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
      // The result is written after the operand has been read, since one buffer may be both.
      if (result.bytes() > 0) {
        Region.copy(target, position + at, result, at, piece);
      }
      working.store(target, position + at, piece);
    }
  }

  private static void exchange(
      int operation, Region target, long position, long bytes, Region operand, Region result) {
    Region incoming = result.bytes() > 0 ? operand.snapshot() : operand;
    if (result.bytes() > 0) {
      Region.copy(target, position, result, 0, bytes);
    }
    if (operation == REPLACE || word(target, position, bytes) == word(incoming, bytes, bytes)) {
      Region.copy(incoming, 0, target, position, bytes);
    }
  }

  private static long word(Region region, long position, long bytes) {
    long[] word = new long[1];
    Region.copy(region, position, Regions.of(word), 0, bytes);
    return word[0];
  }
}
