package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/**
 * Reduction on a board. Short vectors take one round, in which every rank folds all entries. Long
 * ones are cut into slices, one per rank and round: each round posts the next operands together
 * with the results of the round before.
 */
final class BoardReduction {
  /** Below this size, one more meeting costs more than every rank folding all entries. */
  private static final int SLICED_BYTES = 4 * 1024;

  /** The same for all entries together, which is what each rank reads. */
  private static final int SLICED_TOTAL_BYTES = 32 * 1024;

  private BoardReduction() {}

  static boolean suits(Reduction reduction, long bytes) {
    return reduction.grainBytes() > 0 || bytes <= SLICED_BYTES;
  }

  /** A rank that wants no result passes null. The result may take the place of the input. */
  static void run(Board board, Region in, @Nullable Region out, Reduction reduction) {
    long bytes = in.bytes();
    Fold fold = board.fold(reduction, bytes);
    if (reduction.grainBytes() > 0
        && (bytes > SLICED_BYTES || bytes * board.size() > SLICED_TOTAL_BYTES)) {
      sliced(board, in, out, fold, reduction.grainBytes());
      return;
    }
    board.write(0, in, 0, bytes);
    board.meet();
    if (out != null && bytes > 0) {
      foldEntries(board, fold, 0, in, 0, bytes);
      fold.store(out, 0, bytes);
    }
  }

  private static void foldEntries(
      Board board, Fold fold, long offset, Region in, long position, long bytes) {
    for (int member = 0; member < board.size(); member++) {
      boolean own = member == board.self();
      Region source = own ? in : board.memory(member);
      long start = own ? position : board.posted(member) + offset;
      if (member == 0) {
        fold.begin(source, start, bytes);
      } else {
        fold.add(source, start, bytes);
      }
    }
  }

  private static void sliced(Board board, Region in, @Nullable Region out, Fold fold, int grain) {
    int size = board.size();
    long grains = in.bytes() / grain;
    long rounds = divideUp(grains, (long) (board.payloadBytes() / size / grain) * size);
    long slice = divideUp(grains, rounds * size) * grain;
    long stride = slice * size;
    for (long start = 0; start <= rounds * stride; start += stride) {
      for (int member = 0; member < size; member++) {
        long at = start + member * slice;
        if (member != board.self() && at < in.bytes()) {
          board.write(member * slice, in, at, Math.min(slice, in.bytes() - at));
        }
      }
      board.meet();
      for (int member = 0; out != null && start > 0 && member < size; member++) {
        long at = start - stride + member * slice;
        if (member != board.self() && at < in.bytes()) {
          long bytes = Math.min(slice, in.bytes() - at);
          if (repliesInPlace(board)) {
            board.readReply(member * slice, out, at, bytes);
          } else {
            board.read(member, member * slice, out, at, bytes);
          }
        }
      }
      foldOwnSlice(board, in, out, fold, start, slice);
    }
  }

  private static void foldOwnSlice(
      Board board, Region in, @Nullable Region out, Fold fold, long start, long slice) {
    long first = board.self() * slice;
    long end = Math.min(first + slice, in.bytes() - start);
    for (long offset = first; offset < end; offset += fold.capacity()) {
      long bytes = Math.min(fold.capacity(), end - offset);
      foldEntries(board, fold, offset, in, start + offset, bytes);
      if (repliesInPlace(board)) {
        int other = 1 - board.self();
        fold.store(board.memory(other), board.posted(other) + offset, bytes);
      } else {
        fold.store(board.memory(board.self()), board.draft() + offset, bytes);
      }
      if (out != null) {
        fold.store(out, start + offset, bytes);
      }
    }
  }

  /**
   * Of two ranks, each puts its result where it has just read the other's operand. So neither ever
   * writes to lines that are in the other's cache.
   */
  private static boolean repliesInPlace(Board board) {
    return board.size() == 2;
  }

  private static long divideUp(long dividend, long divisor) {
    return (dividend + divisor - 1) / divisor;
  }
}
