package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.unsafe.OwnerWord;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A reentrant lock that lets one thread at a time into an endpoint. Unlocking is a plain store that
 * wakes nobody, so that a rank with one thread pays little. Other threads therefore wait in a
 * queue, and the first of them polls.
 */
final class EndpointLock extends OwnerWord {

  /** The lock is held for microseconds, unless its holder copies much data or is preempted. */
  private static final int YIELDS_BEFORE_PARKING = 200;

  private static final long PARK_NANOS = 50_000;

  private final AtomicInteger contenders = new AtomicInteger();
  private final ReentrantLock queue = new ReentrantLock();
  private int reentries;

  void lock() {
    if (!tryLock()) {
      contend();
    }
  }

  private void contend() {
    if (isHeldByCurrentThread()) {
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

  /** Undoes a nested {@link #lock}; {@link #unlock} undoes the outermost. */
  void unlockNested() {
    reentries--;
  }

  /** Undoes all nested locks and the outermost, and returns the depth for {@link #relock}. */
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
