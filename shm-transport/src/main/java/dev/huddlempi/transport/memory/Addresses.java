package dev.huddlempi.transport.memory;

import dev.huddlempi.agrona.UnsafeApi;
import java.nio.Buffer;

/**
 * Where the JVM keeps the data of arrays and buffers. A JVM that hides this is no rank: it runs a
 * program only up to Init, so it may make regions, but never copies them.
 */
final class Addresses {
  static final boolean KNOWN =
      Object.class.getModule().isExported("jdk.internal.misc", UnsafeApi.class.getModule());

  /** Native for a direct buffer, and relative to the array for any other. */
  static final long BUFFER_FIELD = KNOWN ? UnsafeApi.objectFieldOffset(Buffer.class, "address") : 0;

  /** The memory segment that a buffer is a view of, if it is. */
  static final long SEGMENT_FIELD =
      KNOWN ? UnsafeApi.objectFieldOffset(Buffer.class, "segment") : 0;

  private Addresses() {}

  static long ofFirstElement(Class<?> arrayClass) {
    return KNOWN ? UnsafeApi.arrayBaseOffset(arrayClass) : 0;
  }
}
