package dev.huddlempi.transport.memory;

import dev.huddlempi.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Unchecked copies between heap or native addresses. A null base means native memory. */
public final class RawCopy {
  private RawCopy() {}

  /** Copies bytes; the two ranges may overlap. */
  public static void copy(
      @Nullable Object fromBase, long from, @Nullable Object toBase, long to, long bytes) {
    // A single number is the commonest message, and costs less than a call into the copy stub.
    if (bytes == Long.BYTES && ((from | to) & (Long.BYTES - 1)) == 0) {
      UnsafeApi.putLong(toBase, to, UnsafeApi.getLong(fromBase, from));
    } else if (bytes == Integer.BYTES && ((from | to) & (Integer.BYTES - 1)) == 0) {
      UnsafeApi.putInt(toBase, to, UnsafeApi.getInt(fromBase, from));
    } else if (bytes != 0) {
      copyBulk(fromBase, from, toBase, to, bytes);
    }
  }

  /** Only the JIT's last tier makes this a vector copy, so a compiler hint gets it there early. */
  private static void copyBulk(
      @Nullable Object fromBase, long from, @Nullable Object toBase, long to, long bytes) {
    UnsafeApi.copyMemory(fromBase, from, toBase, to, bytes);
  }

  /** Copies {@code runs} runs of equal length, each side advancing by its own stride. */
  static void copyRuns(
      @Nullable Object fromBase,
      long from,
      long fromStride,
      @Nullable Object toBase,
      long to,
      long toStride,
      long runBytes,
      long runs) {
    // A column of numbers misses the cache at every step, and a short loop lets the misses overlap.
    if (runBytes == Long.BYTES) {
      for (long run = 0; run < runs; run++) {
        long word = UnsafeApi.getLongUnaligned(fromBase, from + run * fromStride);
        UnsafeApi.putLongUnaligned(toBase, to + run * toStride, word);
      }
      return;
    }
    for (long run = 0; run < runs; run++) {
      copy(fromBase, from + run * fromStride, toBase, to + run * toStride, runBytes);
    }
  }
}
