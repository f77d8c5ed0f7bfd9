package dev.huddlempi.transport.unsafe;

import dev.huddlempi.agrona.UnsafeApi;
import java.lang.invoke.VarHandle;

/**
 * The id of the thread that holds a lock. An AtomicLong would do the same, but the C1 compiler does
 * not inline its methods, and every MPI call takes this word.
 */
public class OwnerWord {
  private static final long NOBODY = 0;
  private static final long OWNER = UnsafeApi.objectFieldOffset(OwnerWord.class, "owner");

  private volatile long owner = NOBODY;

  public final boolean tryLock() {
    return UnsafeApi.compareAndSetLong(this, OWNER, NOBODY, Thread.currentThread().getId());
  }

  public final boolean isHeldByCurrentThread() {
    return owner == Thread.currentThread().getId();
  }

  public final void unlock() {
    // This is a release store. C1 would compile putLongRelease to a slower, volatile one.
    VarHandle.releaseFence();
    UnsafeApi.putLong(this, OWNER, NOBODY);
  }
}
