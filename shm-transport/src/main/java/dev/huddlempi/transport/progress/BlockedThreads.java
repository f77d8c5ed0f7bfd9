package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.protocol.Waiter;
import dev.huddlempi.transport.spi.Doorbell;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The threads that are blocked in calls. One of them, the listener, waits on the doorbell and makes
 * progress for all; the others are parked. Every method needs the endpoint's lock.
 */
final class BlockedThreads {
  /** A peer that has held up a transfer for this long is not making calls. */
  private static final long STALL_MILLIS = 1;

  private final ProgressEngine engine;
  private final EndpointLock lock;
  private final Doorbell doorbell;
  private final Set<BlockedThread> all = new LinkedHashSet<>();

  /** The threads whose conditions cannot wake them, and so are tested after all progress. */
  private final ArrayList<BlockedThread> retested = new ArrayList<>();

  private @Nullable BlockedThread listener;

  /** The size of {@link #all}, which every call reads. */
  private int count;

  /** Threads that have been woken, and have yet to get the lock. */
  private int waking;

  private boolean armed;
  private long changes;

  private final class BlockedThread implements Waiter {
    final Thread thread = Thread.currentThread();
    final WaitCondition condition;
    boolean abandoned;

    /** The thread itself reads this without the lock. */
    volatile boolean woken;

    BlockedThread(WaitCondition condition) {
      this.condition = condition;
    }

    @Override
    public boolean isWoken() {
      return woken;
    }

    @Override
    public void wake() {
      if (woken) {
        return;
      }
      all.remove(this);
      count--;
      changes++;
      waking++;
      woken = true;
      if (thread == Thread.currentThread()) {
        return;
      }
      if (this == listener) {
        doorbell.wakeUp();
      } else {
        LockSupport.unpark(thread);
      }
    }
  }

  BlockedThreads(ProgressEngine engine, EndpointLock lock, Doorbell doorbell) {
    this.engine = engine;
    this.lock = lock;
    this.doorbell = doorbell;
  }

  boolean isEmpty() {
    return count == 0;
  }

  /** How often a thread has blocked or been woken. */
  long changes() {
    return changes;
  }

  /**
   * Blocks, with the lock released, until the condition may be met or the thread should poll again.
   * An interrupt stays set, and ends no wait.
   */
  void block(WaitCondition condition) {
    BlockedThread waiter = new BlockedThread(condition);
    all.add(waiter);
    count++;
    changes++;
    if (condition.isMet() || !condition.registerWaiter(waiter)) {
      retested.add(waiter);
    }
    try {
      boolean interrupted = listener == null ? listen(waiter) : park(waiter);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    } finally {
      waiter.wake();
      waking--;
    }
    if (waiter.abandoned) {
      throw new WaitAbandonedException();
    }
  }

  /** Ends the waits of these threads with an exception. */
  void abandon(Set<Thread> threads) {
    for (BlockedThread waiter : List.copyOf(all)) {
      if (threads.contains(waiter.thread)) {
        waiter.abandoned = true;
        waiter.wake();
      }
    }
  }

  private boolean listen(BlockedThread waiter) {
    listener = waiter;
    boolean interrupted = false;
    boolean stallHandled = false;
    try {
      // During a transfer the next frame follows soon, so the thread returns to poll for it.
      while (!(prepareToUnlock() && engine.hasTransfers()) && !waiter.woken) {
        boolean watchesForStall = !stallHandled && engine.hasTransfers();
        int depth = lock.unlockFully();
        interrupted |= Thread.interrupted();
        boolean rung = doorbell.await(watchesForStall ? STALL_MILLIS : Doorbell.FOREVER);
        lock.relock(depth);
        if (watchesForStall && !rung) {
          stallHandled = true;
          engine.peers.wakeStalled();
        }
      }
    } finally {
      listener = null;
      disarm();
    }
    return interrupted;
  }

  private boolean park(BlockedThread waiter) {
    prepareToUnlock();
    if (engine.hasTransfers()) {
      engine.peers.wakeStalled();
    }
    int depth = lock.unlockFully();
    boolean interrupted = false;
    while (!waiter.woken) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    lock.relock(depth);
    return interrupted;
  }

  /**
   * Makes sure that the blocked threads will be woken after the caller has released the lock. It
   * arms the doorbell, reads the frames that came before that, and wakes a thread to be the
   * listener if there is none. Returns whether anything moved.
   *
   * <p>It stops early if another thread is about to get the lock, since that one will do the same.
   */
  boolean prepareToUnlock() {
    boolean movedAtAll = false;
    for (boolean moved = true; moved; movedAtAll |= moved) {
      wakeThoseMet();
      if (count == 0 || waking > 0) {
        break;
      }
      if (listener == null) {
        all.iterator().next().wake();
        break;
      }
      moved = engine.progress(WaitCondition.NEVER);
      if (!moved) {
        armed = true;
        doorbell.arm(engine.wantsRoom());
        moved = engine.progress(WaitCondition.NEVER);
        wakeThoseMet();
      } else if (lock.isContended()) {
        return true;
      }
    }
    return movedAtAll;
  }

  /** Disarms the doorbell while some thread polls, so that peers need not ring it. */
  void disarm() {
    if (armed) {
      armed = false;
      doorbell.disarm();
    }
  }

  void wakeThoseMet() {
    for (int i = retested.size() - 1; i >= 0; i--) {
      if (retested.get(i).woken || retested.get(i).condition.isMet()) {
        retested.remove(i).wake();
      }
    }
  }

  List<EndpointSnapshot.Wait> describe(boolean withNeeds) {
    List<EndpointSnapshot.Wait> described = new ArrayList<>();
    for (BlockedThread waiter : all) {
      List<WaitDependency> needs = new ArrayList<>();
      if (withNeeds) {
        waiter.condition.explain(needs);
      }
      described.add(new EndpointSnapshot.Wait(waiter.thread, needs));
    }
    return described;
  }
}
