package dev.huddlempi.transport;

import dev.huddlempi.agrona.UnsafeApi;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * Lets one thread at a time into an endpoint, and its holder in again. Unlocking is a plain store
 * that wakes nobody, so that a rank with one thread pays little. Contenders wait in a queue, and
 * only the first of them polls.
 */
final class EndpointLock {
  private static final long NOBODY = 0;
  private static final long HOLDER = UnsafeApi.objectFieldOffset(EndpointLock.class, "holder");

  /**
   * The lock is held for microseconds, except during a large copy or if its holder is preempted.
   */
  private static final int YIELDS_BEFORE_PARKING = 200;

  private static final long PARK_NANOS = 50_000;

  private final AtomicInteger contenders = new AtomicInteger();
  private final ReentrantLock queue = new ReentrantLock();
  private int reentries;

  /** The id of a thread. An AtomicLong would cost each call two more methods to run and compile. */
  private volatile long holder = NOBODY;

  boolean tryLock() {
    return UnsafeApi.compareAndSetLong(this, HOLDER, NOBODY, Thread.currentThread().getId());
  }

  void lock() {
    if (!tryLock()) {
      contend();
    }
  }

  private void contend() {
    if (holder == Thread.currentThread().getId()) {
      reentries++;
      return;
    }
    contenders.incrementAndGet();
    queue.lock();
    try {
      for (int tries = 0; !tryLock(); tries++) {
        if (tries < YIELDS_BEFORE_PARKING) {
          Thread.yield();
        } else {
          LockSupport.parkNanos(PARK_NANOS);
        }
      }
    } finally {
      queue.unlock();
      contenders.decrementAndGet();
    }
  }

  boolean isNested() {
    return reentries > 0;
  }

  /** Undoes a nested {@link #lock}. */
  void unlockNested() {
    reentries--;
  }

  /** Undoes a {@link #lock} that is not nested. */
  void unlock() {
    // A release store, in the form that the JIT's first tier does not turn into a volatile one.
    VarHandle.releaseFence();
    UnsafeApi.putLong(this, HOLDER, NOBODY);
  }

  /** Unlocks however deep the holder is, and returns the depth for {@link #relock}. */
  int unlockFully() {
    int depth = reentries;
    reentries = 0;
    unlock();
    return depth;
  }

  /** Locks again, after the threads that are already waiting. */
  void relock(int depth) {
    if (isContended() || !tryLock()) {
      contend();
    }
    reentries = depth;
  }

  boolean isContended() {
    return contenders.get() > 0;
  }
}
