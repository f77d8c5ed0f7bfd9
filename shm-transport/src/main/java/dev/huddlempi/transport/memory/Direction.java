package dev.huddlempi.transport.memory;

import dev.huddlempi.transport.unsafe.RawCopy;
import org.jspecify.annotations.Nullable;

/** Which way bytes move between data as a program holds it and its packed form. */
enum Direction {
  PACK,
  UNPACK;

  void copy(
      @Nullable Object base, long address, @Nullable Object packedBase, long packed, long bytes) {
    if (this == PACK) {
      RawCopy.copy(base, address, packedBase, packed, bytes);
    } else {
      RawCopy.copy(packedBase, packed, base, address, bytes);
    }
  }
}
