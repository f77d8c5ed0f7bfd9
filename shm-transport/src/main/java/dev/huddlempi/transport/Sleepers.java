package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Doorbell;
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
final class Sleepers {
  /** A peer that has held up a transfer for this long is not making calls. */
  private static final long URGE_MILLIS = 1;

  private final Engine engine;
  private final EndpointLock lock;
  private final Doorbell doorbell;
  private final Set<Sleeper> all = new LinkedHashSet<>();

  /** Those whose goals cannot wake them, and have to be asked. */
  private final ArrayList<Sleeper> asked = new ArrayList<>();

  private @Nullable Sleeper listener;

  /** The size of {@link #all}, which every call reads. */
  private int count;

  /** Threads that have been woken, and have yet to get the lock. */
  private int waking;

  private boolean armed;
  private long changes;

  Sleepers(Engine engine, EndpointLock lock, Doorbell doorbell) {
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
   * Blocks, with the lock released, until the goal may be met or the thread should poll again. An
   * interrupt does not end the wait, and stays set.
   */
  void block(Goal goal) {
    Sleeper sleeper = new Sleeper(this, goal);
    all.add(sleeper);
    count++;
    changes++;
    if (goal.isMet() || !goal.wakes(sleeper)) {
      asked.add(sleeper);
    }
    try {
      boolean interrupted = listener == null ? listen(sleeper) : park(sleeper);
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    } finally {
      sleeper.wake();
      waking--;
    }
    if (sleeper.abandoned) {
      throw new WaitAbandonedException();
    }
  }

  /** Ends the waits of these threads with an exception. */
  void abandon(Set<Thread> threads) {
    for (Sleeper sleeper : List.copyOf(all)) {
      if (threads.contains(sleeper.thread)) {
        sleeper.abandoned = true;
        sleeper.wake();
      }
    }
  }

  private boolean listen(Sleeper sleeper) {
    listener = sleeper;
    boolean interrupted = false;
    boolean urged = false;
    try {
      // Amid a transfer the next frame follows soon, so the thread goes back to polling.
      while (!(handOver() && engine.hasTransfers()) && !sleeper.woken) {
        boolean mayUrge = !urged && engine.hasTransfers();
        int depth = lock.unlockFully();
        interrupted |= Thread.interrupted();
        boolean rung = doorbell.await(mayUrge ? URGE_MILLIS : Doorbell.FOREVER);
        lock.relock(depth);
        if (mayUrge && !rung) {
          urged = true;
          engine.urgePeers();
        }
      }
    } finally {
      listener = null;
      disarm();
    }
    return interrupted;
  }

  private boolean park(Sleeper sleeper) {
    handOver();
    if (engine.hasTransfers()) {
      engine.urgePeers();
    }
    int depth = lock.unlockFully();
    boolean interrupted = false;
    while (!sleeper.woken) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    lock.relock(depth);
    return interrupted;
  }

  /**
   * Sees to it that the sleepers will be woken, before the caller gives up the lock: arms the
   * doorbell, takes in what came before that, and finds a listener if there is none. Returns
   * whether anything moved.
   *
   * <p>It stops early once another thread is about to get the lock, since that one will do the
   * same.
   */
  boolean handOver() {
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
      moved = engine.progress(Goal.NEVER);
      if (!moved) {
        armed = true;
        doorbell.arm(engine.wantsRoom());
        moved = engine.progress(Goal.NEVER);
        wakeThoseMet();
      } else if (lock.isContended()) {
        return true;
      }
    }
    return movedAtAll;
  }

  /** Spares the peers their ringing, while some thread polls. */
  void disarm() {
    if (armed) {
      armed = false;
      doorbell.disarm();
    }
  }

  void wakeThoseMet() {
    for (int i = asked.size() - 1; i >= 0; i--) {
      if (asked.get(i).woken || asked.get(i).goal.isMet()) {
        asked.remove(i).wake();
      }
    }
  }

  void wake(Sleeper sleeper) {
    all.remove(sleeper);
    count--;
    changes++;
    waking++;
    sleeper.woken = true;
    if (sleeper.thread == Thread.currentThread()) {
      return;
    }
    if (sleeper == listener) {
      doorbell.wakeUp();
    } else {
      LockSupport.unpark(sleeper.thread);
    }
  }

  List<Inspection.Sleeper> describe(boolean withNeeds) {
    List<Inspection.Sleeper> described = new ArrayList<>();
    for (Sleeper sleeper : all) {
      List<Need> needs = new ArrayList<>();
      if (withNeeds) {
        sleeper.goal.explain(needs);
      }
      described.add(new Inspection.Sleeper(sleeper.thread, needs));
    }
    return described;
  }
}
