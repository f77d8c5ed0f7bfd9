package dev.huddlempi.transport.memory;

import dev.huddlempi.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Unchecked copies between heap or native addresses. A null base means native memory. */
final class RawCopy {

  private RawCopy() {}

  /** Copies bytes; the two ranges may overlap. */
  static void copy(
      @Nullable Object fromBase, long from, @Nullable Object toBase, long to, long bytes) {
    // A single number is the commonest message, and costs less than a call into the copy stub.
    if (bytes == Long.BYTES) {
      UnsafeApi.putLongUnaligned(toBase, to, UnsafeApi.getLongUnaligned(fromBase, from));
    } else {
      copyOther(fromBase, from, toBase, to, bytes);
    }
  }

  private static void copyOther(
      @Nullable Object fromBase, long from, @Nullable Object toBase, long to, long bytes) {
    if (bytes == Integer.BYTES) {
      UnsafeApi.putIntUnaligned(toBase, to, UnsafeApi.getIntUnaligned(fromBase, from));
    } else if (bytes != 0) {
      UnsafeApi.copyMemory(fromBase, from, toBase, to, bytes);
    }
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
    for (long run = 0; run < runs; run++) {
      copy(fromBase, from + run * fromStride, toBase, to + run * toStride, runBytes);
    }
  }
}
