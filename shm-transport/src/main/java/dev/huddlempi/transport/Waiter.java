package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Doorbell;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/**
 * How threads wait: they spin, then yield, then sleep. A sleeper does nothing for itself: whoever
 * owns the endpoint makes progress, and wakes the sleepers whose goals are met.
 */
final class Waiter {
  /** Some tens of microseconds: longer than most replies take from a rank that has a core. */
  private static final int SPINS = Integer.getInteger("spins", 1000);

  /** Waking costs up to a tenth of this, so shorter waits are not slept through. */
  private static final long YIELD_NANOS = 2_000_000;

  /** A wait this long on a peer's ring means that the peer is not reading it. */
  private static final long URGE_NANOS = 500_000;

  private static final int YIELDS_PER_CLOCK_READING = 4;

  private final Engine engine;
  private final Ownership ownership;
  private final Doorbell doorbell;
  private final int spins;
  private final List<Sleeper> sleepers = new ArrayList<>();
  private boolean armed;
  private long sleeps;

  private static final class Sleeper {
    final Thread thread = Thread.currentThread();
    final Goal goal;
    volatile boolean woken;

    Sleeper(Goal goal) {
      this.goal = goal;
    }
  }

  Waiter(Engine engine, Ownership ownership, Doorbell doorbell, boolean ranksOutnumberCores) {
    this.engine = engine;
    this.ownership = ownership;
    this.doorbell = doorbell;
    spins = ranksOutnumberCores ? 0 : SPINS;
  }

  /** Returns with the goal met and the endpoint owned, though others may own it meanwhile. */
  void await(Goal goal) {
    int idle = 0;
    while (!goal.isMet()) {
      disarm();
      if (engine.progress(goal)) {
        idle = 0;
        letOthersIn();
      } else if (idle < spins && !ownership.isContended()) {
        idle++;
        Thread.onSpinWait();
      } else {
        idle = 0;
        awaitAnything(goal);
      }
    }
  }

  /** Keeps a long transfer, or a peer's stream of messages, from holding up other threads. */
  private void letOthersIn() {
    if (!sleepers.isEmpty()) {
      wakeSleepers();
    }
    if (ownership.isContended()) {
      yieldEndpoint();
    }
  }

  private void awaitAnything(Goal goal) {
    long start = 0;
    boolean urged = false;
    for (int yields = 1; !goal.isMet(); yields++) {
      yieldEndpoint();
      if (goal.isMet() || engine.progress(goal)) {
        return;
      }
      if (yields % YIELDS_PER_CLOCK_READING == 0) {
        long now = System.nanoTime();
        start = yields == YIELDS_PER_CLOCK_READING ? now : start;
        if (!urged && now - start > URGE_NANOS) {
          urged = true;
          engine.urgePeers();
        }
        if (now - start > YIELD_NANOS) {
          sleep(goal);
          return;
        }
      }
    }
  }

  private void yieldEndpoint() {
    if (!sleepers.isEmpty()) {
      wakeSleepers();
    }
    int depth = ownership.release();
    Thread.yield();
    ownership.resume(depth);
  }

  private void sleep(Goal goal) {
    Sleeper sleeper = new Sleeper(goal);
    sleepers.add(sleeper);
    sleeps++;
    handOver();
    int depth = ownership.release();
    boolean interrupted = false;
    while (!sleeper.woken) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    ownership.resume(depth);
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  /** How often a thread has fallen asleep or been woken. */
  long sleeps() {
    return sleeps;
  }

  List<Inspection.Sleeper> describeSleepers(boolean withNeeds) {
    List<Inspection.Sleeper> described = new ArrayList<>();
    for (Sleeper sleeper : sleepers) {
      List<Need> needs = new ArrayList<>();
      if (withNeeds) {
        sleeper.goal.explain(needs);
      }
      described.add(new Inspection.Sleeper(sleeper.thread, needs));
    }
    return described;
  }

  boolean hasSleepers() {
    return !sleepers.isEmpty();
  }

  /**
   * Leaves the endpoint to the helper: arms the bell, and sees to what came before it was armed. It
   * stops early if another thread is about to enter, since that one will hand over in turn.
   */
  void handOver() {
    boolean moved = true;
    while (moved && !wakeSleepers() && !ownership.isContended()) {
      moved = engine.progress(Goal.NEVER);
      if (!moved) {
        arm();
        moved = engine.progress(Goal.NEVER);
      }
    }
    wakeSleepers();
  }

  /** Returns whether any woke. */
  boolean wakeSleepers() {
    boolean any = false;
    for (int i = sleepers.size() - 1; i >= 0; i--) {
      Sleeper sleeper = sleepers.get(i);
      if (sleeper.goal.isMet()) {
        sleepers.remove(i);
        sleeper.woken = true;
        sleeps++;
        LockSupport.unpark(sleeper.thread);
        any = true;
      }
    }
    return any;
  }

  private void arm() {
    armed = true;
    doorbell.arm(engine.wantsRoom());
  }

  void disarm() {
    if (armed) {
      armed = false;
      doorbell.disarm();
    }
  }
}
