package dev.huddlempi.transport.link;

import dev.huddlempi.agrona.UnsafeApi;
import dev.huddlempi.transport.memory.Region;

/**
 * The locks on one rank's part of a window, in memory that all ranks map.
 *
 * <pre>
 *  0         4         64
 *  | holders | waiters | updating |
 * </pre>
 *
 * {@code holders} counts shared locks, or is -1 under an exclusive one. {@code updating} is held
 * for the length of one accumulate, which makes it atomic for every type and alignment. Both are
 * taken by compare-and-set.
 */
public final class WindowLock {
  public static final int BYTES = 128;

  private static final int WAITERS_OFFSET = 4;
  private static final int UPDATING_OFFSET = 64;
  private static final int EXCLUSIVE = -1;

  /** An update is over by then, unless its rank has lost its core. */
  private static final int SPINS = 100;

  private final Region memory;

  public WindowLock(Region memory) {
    this.memory = memory;
  }

  public boolean tryLock(boolean exclusive) {
    while (true) {
      int holders = UnsafeApi.getIntVolatile(null, memory.nativeAddress());
      if (exclusive ? holders != 0 : holders == EXCLUSIVE) {
        return false;
      }
      if (UnsafeApi.compareAndSetInt(
          null, memory.nativeAddress(), holders, exclusive ? EXCLUSIVE : holders + 1)) {
        return true;
      }
    }
  }

  public void unlock(boolean exclusive) {
    UnsafeApi.getAndAddInt(null, memory.nativeAddress(), exclusive ? -EXCLUSIVE : -1);
  }

  /** A rank counts itself while it waits, so that the holder knows to wake it. */
  public void countWaiter(int change) {
    UnsafeApi.getAndAddInt(null, memory.nativeAddress() + WAITERS_OFFSET, change);
  }

  public boolean hasWaiters() {
    return UnsafeApi.getIntVolatile(null, memory.nativeAddress() + WAITERS_OFFSET) != 0;
  }

  public void beginUpdate() {
    long word = memory.nativeAddress() + UPDATING_OFFSET;
    for (int tries = 0; !UnsafeApi.compareAndSetInt(null, word, 0, 1); ) {
      do {
        if (++tries < SPINS) {
          Thread.onSpinWait();
        } else {
          Thread.yield();
        }
      } while (UnsafeApi.getIntVolatile(null, word) != 0);
    }
  }

  public void endUpdate() {
    UnsafeApi.putIntRelease(null, memory.nativeAddress() + UPDATING_OFFSET, 0);
  }
}
