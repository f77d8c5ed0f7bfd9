package dev.huddlempi.runtime.rma;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.lang.invoke.VarHandle;

/**
 * The locks on one rank's part of a window, in memory that all ranks map.
 *
 * <pre>
 *  0         4         128
 *  | holders | waiters | updating |
 * </pre>
 *
 * {@code holders} counts shared locks, or is -1 under an exclusive one. {@code updating} is held
 * for the length of one accumulate, which makes it atomic for every type and alignment. Both are
 * taken by compare-and-set, by any rank. {@code holders} and {@code waiters} change only
 * atomically, and {@code updating} is cleared with release order. So the next holder sees all that
 * the last one wrote, and an unlock either sees a waiter or is seen by it.
 */
public record WindowLock(Region memory) {
  public static final int BYTES = 2 * SegmentDescriptor.PADDING;

  private static final int WAITERS_OFFSET = 4;
  private static final int UPDATING_OFFSET = SegmentDescriptor.PADDING;
  private static final int EXCLUSIVE = -1;

  /** An accumulate ends within this many spins, unless its rank has been descheduled. */
  private static final int SPINS = 100;

  public boolean tryLock(boolean exclusive) {
    while (true) {
      int holders = NativeMemory.getIntVolatile(memory.nativeAddress());
      if (exclusive ? holders != 0 : holders == EXCLUSIVE) {
        return false;
      }
      if (NativeMemory.compareAndSetInt(
          memory.nativeAddress(), holders, exclusive ? EXCLUSIVE : holders + 1)) {
        return true;
      }
    }
  }

  public void unlock(boolean exclusive) {
    NativeMemory.getAndAddInt(memory.nativeAddress(), exclusive ? -EXCLUSIVE : -1);
  }

  /** A rank counts itself while it waits, so that the holder knows to wake it. */
  public void countWaiter(int change) {
    NativeMemory.getAndAddInt(memory.nativeAddress() + WAITERS_OFFSET, change);
  }

  public boolean hasWaiters() {
    return NativeMemory.getIntVolatile(memory.nativeAddress() + WAITERS_OFFSET) != 0;
  }

  public void beginUpdate() {
    long word = memory.nativeAddress() + UPDATING_OFFSET;
    for (int tries = 0; !NativeMemory.compareAndSetInt(word, 0, 1); ) {
      do {
        if (++tries < SPINS) {
          Thread.onSpinWait();
        } else {
          Thread.yield();
        }
      } while (NativeMemory.getIntVolatile(word) != 0);
    }
  }

  public void endUpdate() {
    VarHandle.releaseFence();
    NativeMemory.putInt(memory.nativeAddress() + UPDATING_OFFSET, 0);
  }
}
