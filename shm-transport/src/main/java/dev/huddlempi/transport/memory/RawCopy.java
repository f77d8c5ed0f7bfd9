package dev.huddlempi.transport.memory;

import org.agrona.BitUtil;
import org.agrona.UnsafeApi;
import org.jspecify.annotations.Nullable;

/** Unchecked copies between heap or native addresses. A null base means native memory. */
public final class RawCopy {
  /** From here on, each half of a fetch has a page of its own. */
  private static final int HALVED_BYTES = 8 * 1024;

  private static final int PIECE_BYTES = 512;

  /** A fact about the machine. Either value is safe, so threads share it without order. */
  private static boolean farCores = true;

  private RawCopy() {}

  /** What helps between distant cores costs a fifth of the speed between near ones. */
  public static void expectFarCores(boolean far) {
    farCores = far;
  }

  /** Copies to native memory. */
  static void pack(@Nullable Object fromBase, long from, long to, long bytes) {
    if (bytes == Long.BYTES) {
      UnsafeApi.putLong(to, UnsafeApi.getLongUnaligned(fromBase, from));
    } else {
      copyOther(fromBase, from, null, to, bytes);
    }
  }

  /** Copies from another core's cache. */
  static void fetch(long from, @Nullable Object toBase, long to, long bytes) {
    if (bytes == Long.BYTES) {
      UnsafeApi.putLongUnaligned(toBase, to, UnsafeApi.getLong(from));
    } else if (bytes < HALVED_BYTES || !farCores) {
      copyOther(null, from, toBase, to, bytes);
    } else {
      fetchHalves(from, toBase, to, bytes);
    }
  }

  /**
   * Takes the two halves in turn, so that the processor fetches ahead in both: between distant
   * cores, one stream cannot keep enough lines on their way.
   */
  private static void fetchHalves(long from, @Nullable Object toBase, long to, long bytes) {
    long half = bytes / 2 & -PIECE_BYTES;
    for (long at = 0; at < half; at += PIECE_BYTES) {
      UnsafeApi.copyMemory(null, from + at, toBase, to + at, PIECE_BYTES);
      UnsafeApi.copyMemory(null, from + half + at, toBase, to + half + at, PIECE_BYTES);
    }
    copyOther(null, from + 2 * half, toBase, to + 2 * half, bytes - 2 * half);
  }

  /**
   * Writes to each line of native memory that this core has read, and that another will write next.
   * A distant core takes over a changed line in half the time that it needs for an unchanged one.
   */
  public static void spoil(long address, int bytes) {
    for (int at = farCores ? 0 : bytes; at < bytes; at += BitUtil.CACHE_LINE_LENGTH) {
      UnsafeApi.putByte(address + at, (byte) 0);
    }
  }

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
