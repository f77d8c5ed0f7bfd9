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
  private static final int SPINS = 1000;

  /**
   * A few of the scheduler's time slices, so that a peer that has merely lost its core is not slept
   * through.
   */
  private static final long YIELD_NANOS = 20_000_000;

  /** A wait this long on a peer's ring means that the peer is not reading it. */
  private static final long URGE_NANOS = 500_000;

  /**
   * With more ranks than cores: about as long as giving the core away and getting it back takes.
   */
  private static final int CROWDED_SPINS = 100;

  /** A microsecond or two: what a short reply takes from a peer that has just stopped resting. */
  private static final int BLIND_SPINS = 64;

  private static final int CROWDED_SPIN_TURNS = 8;

  /** So that timing the way to the other cores takes a few thousandths of the spinning. */
  private static final int SPINS_PER_SEEK = 2048;

  private static final int SPINS_PER_YIELD = 32;

  /** A rank that is the slower end of a stream never spins, and has to seek too. */
  private static final int SPINS_PER_MOVE = 16;

  /** About a millisecond, for which frames from other peers lie unread. */
  private static final int GLANCE_YIELDS = 64;

  /**
   * With more ranks than cores, a rank that has waited this long is only in the way. To doze sooner
   * would leave cores idle, and a virtual one can take milliseconds to come back.
   */
  private static final long DOZE_NANOS = 5_000_000;

  /** Most waits end sooner, and need no clock. */
  private static final int YIELDS_BEFORE_CLOCK = 8;

  private final Engine engine;
  private final Ownership ownership;
  private final Doorbell doorbell;
  private final Turns turns;
  private final int spins;

  /** The JIT's first tier would not inline calls on a {@code List}. */
  private final ArrayList<Sleeper> sleepers = new ArrayList<>();

  private final boolean crowded;
  private final Goal news =
      new Goal() {
        @Override
        public boolean isMet() {
          return engine.hasInput() || awaited.isMet();
        }
      };
  private Goal awaited = Goal.NEVER;
  private boolean armed;
  private boolean urged;
  private long sleeps;
  private int untilSeek = SPINS_PER_SEEK;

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
    turns = new Turns(doorbell, ownership);
    spins = ranksOutnumberCores ? CROWDED_SPINS : SPINS;
    crowded = ranksOutnumberCores;
  }

  /**
   * Waits briefly for a goal that needs no progress, and makes none; returns whether it was met. It
   * touches little memory, which counts after a switch of cores. The endpoint stays as it is, owned
   * or not.
   */
  boolean glance(Goal goal) {
    engine.countGlance();
    int spun = 0;
    for (int yields = 0; !goal.isMet(); ) {
      if (isWorthSpinning(goal, spun)) {
        spun++;
        spin();
      } else if (!crowded || ++yields > GLANCE_YIELDS || ownership.isContended()) {
        return false;
      } else {
        yieldCore();
        spun = 0;
      }
    }
    return true;
  }

  /** Like {@link #glance}, for the owner, which waits for a peer's next frame. */
  boolean glanceAt(Peer peer, long roomBytes) {
    if (crowded && !armed && sleepers.isEmpty() && roomBytes <= Turns.SHORT_BYTES) {
      for (int spun = 0; !peer.isMet() && isWorthSpinning(peer, spun); spun++) {
        Thread.onSpinWait();
      }
      if (!peer.isMet()) {
        long yieldedAt = System.nanoTime();
        yieldCore();
        turns.take(peer, yieldedAt);
      }
    }
    return peer.isMet() || glance(peer);
  }

  /** Other programs may have put a peer on this very core, so even a job that fits looks first. */
  private boolean isWorthSpinning(Goal goal, int spun) {
    return spun < spins && ((!crowded && spun < BLIND_SPINS) || goal.isNear());
  }

  private void spin() {
    pass(1);
    Thread.onSpinWait();
  }

  /** Counts time within calls, in spins. */
  private void pass(int spinsWorth) {
    if (!crowded && (untilSeek -= spinsWorth) < 0) {
      untilSeek = SPINS_PER_SEEK;
      doorbell.seekNearerCore();
    }
  }

  private void yieldCore() {
    pass(SPINS_PER_YIELD);
    doorbell.setResting(true);
    Thread.yield();
    doorbell.setResting(false);
  }

  /** Returns with the goal met and the endpoint owned, though others may own it meanwhile. */
  void await(Goal goal) {
    int spun = 0;
    int yields = 0;
    long since = 0;
    while (!goal.isMet()) {
      disarm();
      if (engine.progress(goal)) {
        spun = 0;
        yields = 0;
        pass(SPINS_PER_MOVE);
        letOthersIn();
      } else if (isWorthSpinning(goal, spun) && !ownership.isContended()) {
        spun++;
        spin();
      } else if (!goal.isMet()) {
        since = rest(goal, ++yields, since);
        // A peer that computes looks as if it were about to answer, so it gets few chances.
        spun = crowded && yields < CROWDED_SPIN_TURNS ? 0 : spins;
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

  /** Yields or sleeps, by how long the wait has been idle. Returns when that began. */
  private long rest(Goal goal, int yields, long since) {
    if (yields < YIELDS_BEFORE_CLOCK) {
      yieldEndpoint();
      return 0;
    }
    long now = System.nanoTime();

    if (yields == YIELDS_BEFORE_CLOCK) {
      urged = false;
      return now;
    }
    if (!urged && now - since > URGE_NANOS) {
      urged = true;
      engine.urgePeers();
    }
    if (now - since > YIELD_NANOS) {
      sleep(goal);
    } else if (now - since > DOZE_NANOS && mayDoze()) {
      awaited = goal;
      turns.dozeUnless(news);
      awaited = Goal.NEVER;
    } else {
      yieldEndpoint();
    }
    return since;
  }

  /**
   * A dozer cannot urge the peers that hold up a transfer, nor serve the endpoint's other threads.
   */
  private boolean mayDoze() {
    return crowded
        && !engine.hasTransfers()
        && sleepers.isEmpty()
        && !ownership.isContended()
        && doorbell.canDoze();
  }

  private void yieldEndpoint() {
    if (!sleepers.isEmpty()) {
      wakeSleepers();
    }
    int depth = ownership.release();
    yieldCore();
    ownership.resume(depth);
  }

  private void sleep(Goal goal) {
    Sleeper sleeper = new Sleeper(goal);
    sleepers.add(sleeper);
    sleeps++;
    handOver();
    int depth = ownership.release();
    doorbell.setResting(true);
    boolean interrupted = false;
    while (!sleeper.woken) {
      LockSupport.park(this);
      interrupted |= Thread.interrupted();
    }
    doorbell.setResting(false);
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
