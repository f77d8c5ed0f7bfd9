package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Load;

/**
 * How a thread waits before it blocks: it spins while that pays, and yields while yields come back
 * quickly. Each step that fails is left out for a while, and for twice as long if it fails again.
 * So the outcomes decide, whether the cores are idle, shared among ranks or taken by other work.
 */
final class Backoff {
  /** About what a yield costs. Where yields are quick, a longer spin could save no more. */
  private static final long SHORT_SPIN_NANOS = 2_000;

  /**
   * Several times what a wake-up takes on a busy machine. With less, two ranks that have once
   * blocked would keep blocking, each while the other wakes.
   */
  private static final long LONG_SPIN_NANOS = 500_000;

  private static final int MOST_SKIPPED_SPINS = 255;

  /** After so long a wait, the time that a wake-up takes hardly counts. */
  private static final long YIELD_NANOS = 2_000_000;

  /** A yield this long has lost a time slice to a thread that does not yield in turn. */
  private static final long SLOW_YIELD_NANOS = 700_000;

  /**
   * A slow yield adds this to a debt, of which each quick one pays off 1. Beside busy processes
   * nearly all yields are slow, whereas compilers and computing ranks slow only some.
   */
  private static final int DEBT_PER_SLOW_YIELD = 6;

  /** At this debt, yields are left out. */
  private static final int MOST_DEBT = 48;

  /** Yields are left out for at most this many times the length of the slow one. */
  private static final int MOST_YIELD_PENALTY = 64;

  /** Reading the clock, or every link, costs several polls of one. */
  private static final int POLLS_PER_CHECK = 16;

  private final Engine engine;
  private final EndpointLock lock;
  private final Sleepers sleepers;
  private final Load load;

  private int spinPenalty;
  private int spinsToSkip;
  private int yieldPenalty;
  private int yieldDebt;
  private long noYieldsUntil = System.nanoTime();

  Backoff(Engine engine, EndpointLock lock, Sleepers sleepers, Load load) {
    this.load = load;
    this.engine = engine;
    this.lock = lock;
    this.sleepers = sleepers;
  }

  /**
   * Waits until the goal is met or the engine has work, and returns false if the caller should
   * block instead. Other threads may hold the lock meanwhile. With {@code goalFirst}, other work is
   * left for a moment in the hope that the goal is met sooner.
   */
  boolean poll(Goal goal, boolean goalFirst) {
    if (spinsToSkip > 0) {
      spinsToSkip--;
    } else if (spin(goal, goalFirst)) {
      return true;
    }
    return yieldCore(goal, goalFirst);
  }

  private boolean spin(Goal goal, boolean goalFirst) {
    long start = 0;
    for (int polls = 1; !goal.isMet() && (goalFirst || !engine.hasWork()); polls++) {
      if (polls % POLLS_PER_CHECK == 0) {
        long now = System.nanoTime();
        if (polls == POLLS_PER_CHECK) {
          start = now;
        }
        if (lock.isContended()) {
          return false;
        }
        if (now - start > (now - noYieldsUntil < 0 ? LONG_SPIN_NANOS : SHORT_SPIN_NANOS)) {
          spinPenalty = Math.min(2 * spinPenalty + 1, MOST_SKIPPED_SPINS);
          spinsToSkip = spinPenalty;
          return false;
        }
      }
      Thread.onSpinWait();
    }
    spinPenalty = 0;
    return true;
  }

  private boolean yieldCore(Goal goal, boolean goalFirst) {
    long moves = engine.moves();
    long start = System.nanoTime();
    long now = start;
    for (int yields = 1; now - noYieldsUntil >= 0 && now - start < YIELD_NANOS; yields++) {
      sleepers.wakeThoseMet();
      int depth = lock.unlockFully();
      Thread.yield();
      long back = System.nanoTime();
      lock.relock(depth);
      if (back - now > SLOW_YIELD_NANOS) {
        penalizeYields(back - now, back);
      } else if (yieldDebt > 0 && --yieldDebt == 0) {
        yieldPenalty = 0;
      }
      now = back;
      if (goal.isMet()
          || engine.moves() != moves
          || ((!goalFirst || yields >= POLLS_PER_CHECK) && engine.hasWork())) {
        return true;
      }
    }
    return false;
  }

  private void penalizeYields(long lostNanos, long now) {
    yieldDebt = Math.min(yieldDebt + DEBT_PER_SLOW_YIELD, MOST_DEBT);
    if (yieldDebt == MOST_DEBT && !load.jobFillsCores()) {
      yieldPenalty = Math.min(2 * yieldPenalty + 1, MOST_YIELD_PENALTY);
      // A process that was stopped for an hour must not do without yields for days.
      noYieldsUntil = now + yieldPenalty * Math.min(lostNanos, 2 * YIELD_NANOS);
    }
  }
}
