package dev.huddlempi;

import dev.huddlempi.transport.memory.Region;

/** A read or write as the program asks for it. The offset counts only if it is explicit. */
record FileAccess(boolean writes, Positioning positioning, long offset, Buf buf) {
  enum Positioning {
    EXPLICIT,
    INDIVIDUAL,
    SHARED
  }

  static FileAccess read(Positioning positioning, long offset, Buf buf) {
    return new FileAccess(false, positioning, offset, buf);
  }

  static FileAccess write(Positioning positioning, long offset, Buf buf) {
    return new FileAccess(true, positioning, offset, buf);
  }

  Region memory() {
    return writes ? buf.region() : buf.writable();
  }
}
