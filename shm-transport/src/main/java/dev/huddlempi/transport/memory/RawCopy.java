package dev.huddlempi.transport.memory;

import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Unchecked copies between heap or native addresses. A null base means native memory. */
final class RawCopy {
  /** From here on, each half of a {@link #fetch} has a page of its own. */
  static final int FETCH_BYTES = 8 * 1024;

  private static final int FETCH_PIECE_BYTES = 1024;

  private RawCopy() {}

  /**
   * Copies from another core's cache. It takes the two halves in turn, so that the processor
   * fetches ahead in both: between distant cores, one stream cannot keep enough lines on their way.
   */
  static void fetch(long from, @Nullable Object toBase, long to, long bytes) {
    long half = bytes / 2 & -FETCH_PIECE_BYTES;
    for (long at = 0; at < half; at += FETCH_PIECE_BYTES) {
      UnsafeApi.copyMemory(null, from + at, toBase, to + at, FETCH_PIECE_BYTES);
      UnsafeApi.copyMemory(null, from + half + at, toBase, to + half + at, FETCH_PIECE_BYTES);
    }
    copyOther(null, from + 2 * half, toBase, to + 2 * half, bytes - 2 * half);
  }

  /** Copies bytes; the two ranges may overlap. */
  static void copy(
      @Nullable Object fromBase, long from, @Nullable Object toBase, long to, long bytes) {
    // One or two words are the commonest message, and cost less than a call into the copy stub.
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
