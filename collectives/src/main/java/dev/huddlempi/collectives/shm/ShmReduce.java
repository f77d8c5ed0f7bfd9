package dev.huddlempi.collectives.shm;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import org.jspecify.annotations.Nullable;

/**
 * Reduce and allreduce through shared memory. A short vector takes one barrier, after which every
 * rank folds all p operands. A long one is pipelined: in each round every rank folds one slice, and
 * writes the result together with its operands for the next round.
 */
public final class ShmReduce {
  /** Up to this size, one more barrier costs more than every rank folding all operands. */
  private static final int SLICED_BYTES = 4 * 1024;

  /** Without slices each rank reads all p operands, so their total size has a limit too. */
  private static final int SLICED_TOTAL_BYTES = 32 * 1024;

  private ShmReduce() {}

  public static boolean suits(Reduction reduction, long bytes) {
    return reduction.splitUnitBytes() > 0 || bytes <= SLICED_BYTES;
  }

  /** A rank that needs no result passes null for {@code out}, which may also be {@code in}. */
  public static void run(StagingArea area, Region in, @Nullable Region out, Reduction reduction) {
    long bytes = in.bytes();
    Fold fold = area.foldFor(reduction, bytes);
    if (reduction.splitUnitBytes() > 0
        && (bytes > SLICED_BYTES || bytes * area.size() > SLICED_TOTAL_BYTES)) {
      sliced(area, in, out, fold, reduction.splitUnitBytes());
      return;
    }
    area.write(0, in, 0, bytes);
    area.barrier();
    if (out != null && bytes > 0) {
      foldOperands(area, fold, 0, in, 0, bytes);
      fold.store(out, 0, bytes);
    }
  }

  private static void foldOperands(
      StagingArea area, Fold fold, long offset, Region in, long position, long bytes) {
    for (int member = 0; member < area.size(); member++) {
      boolean own = member == area.self();
      Region source = own ? in : area.memory(member);
      long start = own ? position : area.readPosition(member) + offset;
      if (member == 0) {
        fold.begin(source, start, bytes);
      } else {
        fold.add(source, start, bytes);
      }
    }
  }

  private static void sliced(
      StagingArea area, Region in, @Nullable Region out, Fold fold, int unit) {
    int size = area.size();
    long units = in.bytes() / unit;
    long rounds = divideUp(units, (long) (area.payloadBytes() / size / unit) * size);
    long slice = divideUp(units, rounds * size) * unit;
    long stride = slice * size;
    for (long start = 0; start <= rounds * stride; start += stride) {
      for (int member = 0; member < size; member++) {
        long at = start + member * slice;
        if (member != area.self() && at < in.bytes()) {
          area.write(member * slice, in, at, Math.min(slice, in.bytes() - at));
        }
      }
      area.barrier();
      for (int member = 0; out != null && start > 0 && member < size; member++) {
        long at = start - stride + member * slice;
        if (member != area.self() && at < in.bytes()) {
          long bytes = Math.min(slice, in.bytes() - at);
          if (repliesInPlace(area)) {
            area.readReply(member * slice, out, at, bytes);
          } else {
            area.read(member, member * slice, out, at, bytes);
          }
        }
      }
      foldOwnSlice(area, in, out, fold, start, slice);
    }
  }

  private static void foldOwnSlice(
      StagingArea area, Region in, @Nullable Region out, Fold fold, long start, long slice) {
    long first = area.self() * slice;
    long end = Math.min(first + slice, in.bytes() - start);
    for (long offset = first; offset < end; offset += fold.capacity()) {
      long bytes = Math.min(fold.capacity(), end - offset);
      foldOperands(area, fold, offset, in, start + offset, bytes);
      if (repliesInPlace(area)) {
        int other = 1 - area.self();
        fold.store(area.memory(other), area.readPosition(other) + offset, bytes);
      } else {
        fold.store(area.memory(area.self()), area.writePosition() + offset, bytes);
      }
      if (out != null) {
        fold.store(out, start + offset, bytes);
      }
    }
  }

  /**
   * With two ranks, each writes its result over the operand that it has just read from the other.
   * Those cache lines are already in its own cache, so the write takes none from the other rank.
   */
  private static boolean repliesInPlace(StagingArea area) {
    return area.size() == 2;
  }

  private static long divideUp(long dividend, long divisor) {
    return (dividend + divisor - 1) / divisor;
  }
}
