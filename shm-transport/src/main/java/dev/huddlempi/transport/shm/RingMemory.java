package dev.huddlempi.transport.shm;

import dev.huddlempi.agrona.UnsafeApi;
import dev.huddlempi.agrona.concurrent.UnsafeBuffer;
import java.lang.invoke.VarHandle;

/**
 * A ring's memory. Its release stores are a fence and a plain store, which order the same. The
 * JIT's first tier turns a real release store into a volatile one, which waits for every pending
 * cache miss.
 */
final class RingMemory extends UnsafeBuffer {
  RingMemory(long address, int bytes) {
    super(address, bytes);
  }

  @Override
  public void putIntRelease(int index, int value) {
    VarHandle.releaseFence();
    UnsafeApi.putInt(addressOffset + index, value);
  }

  @Override
  public void putLongRelease(int index, long value) {
    VarHandle.releaseFence();
    UnsafeApi.putLong(addressOffset + index, value);
  }
}
