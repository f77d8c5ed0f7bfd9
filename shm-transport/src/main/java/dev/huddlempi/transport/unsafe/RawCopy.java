package dev.huddlempi.transport.unsafe;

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

  /** A method of its own, so that a compiler hint gets it to C2, which vectorises the copy. */
  private static void copyBulk(
      @Nullable Object fromBase, long from, @Nullable Object toBase, long to, long bytes) {
    UnsafeApi.copyMemory(fromBase, from, toBase, to, bytes);
  }

  public static void zero(@Nullable Object base, long address, long bytes) {
    UnsafeApi.setMemory(base, address, bytes, (byte) 0);
  }

  /** Loads a long that need not be aligned. */
  public static long getLong(@Nullable Object base, long address) {
    return UnsafeApi.getLongUnaligned(base, address);
  }

  public static void putLong(@Nullable Object base, long address, long value) {
    UnsafeApi.putLongUnaligned(base, address, value);
  }

  /** Copies {@code runs} runs of equal length, each side advancing by its own stride. */
  public static void copyRuns(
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
