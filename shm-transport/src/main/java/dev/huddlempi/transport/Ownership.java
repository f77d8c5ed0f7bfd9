package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Doorbell;
import java.lang.invoke.VarHandle;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;

/** The word that lets one thread at a time into an endpoint. Its owner may enter again. */
final class Ownership {
  private static final long NOBODY = 0;

  /** Owners let go within microseconds unless they copy or are descheduled. */
  private static final int YIELDS_BEFORE_PARKING = 200;

  private static final long PARK_NANOS = 50_000;

  private final AtomicLong owner = new AtomicLong(NOBODY);
  private final AtomicInteger contenders = new AtomicInteger();
  private final Doorbell doorbell;
  private int reentries;

  Ownership(Doorbell doorbell) {
    this.doorbell = doorbell;
  }

  boolean tryAcquire() {
    return owner.compareAndSet(NOBODY, Thread.currentThread().getId());
  }

  void acquire() {
    if (!tryAcquire()) {
      contend();
    }
  }

  private void contend() {
    if (owner.get() == Thread.currentThread().getId()) {
      reentries++;
      return;
    }

    contenders.incrementAndGet();
    doorbell.rouse();
    for (int tries = 0; !tryAcquire(); tries++) {
      if (tries < YIELDS_BEFORE_PARKING) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(PARK_NANOS);
      }
    }
    contenders.decrementAndGet();
  }

  boolean isNested() {
    return reentries > 0;
  }

  /** Undoes a nested entry, and returns whether there was one. */
  boolean leaveNested() {
    if (reentries == 0) {
      return false;
    }
    reentries--;
    return true;
  }

  /** Lets go however deep the owner is, and returns the depth for {@link #resume}. */
  int release() {
    int depth = reentries;
    reentries = 0;
    letGo();
    return depth;
  }

  /** Ends an entry that is not nested. */
  void letGo() {
    // A release store, in the form that the JIT's first tier does not turn into a volatile one.
    VarHandle.releaseFence();
    owner.setPlain(NOBODY);
  }

  void resume(int depth) {
    acquire();
    reentries = depth;
  }

  boolean isContended() {
    return contenders.get() > 0;
  }
}
