package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.spi.CpuLoad;

/**
 * How a thread waits before it blocks: it spins while that pays, and yields while yields come back
 * quickly. A step that fails is skipped for a while, and for twice as long if it fails again. So
 * measured outcomes decide, whether the cores are idle, shared among ranks or taken by other work.
 */
final class Backoff {
  /**
   * The spin after one that has succeeded. It outlasts most waits for a peer that is running, so
   * the core does not go to another job just before the answer comes.
   */
  private static final long SPIN_NANOS = 20_000;

  /** The spin after one that has failed. It only tests whether spinning pays again. */
  private static final long TRIAL_SPIN_NANOS = 2_000;

  /**
   * The spin while yields are skipped: several times what a wake-up takes on a busy machine. With
   * less, two ranks that have blocked once keep blocking, each while the other wakes up.
   */
  private static final long LONG_SPIN_NANOS = 500_000;

  private static final int MOST_SKIPPED_SPINS = 255;

  /** How long to keep yielding. After so long a wait, the delay of a wake-up hardly counts. */
  private static final long YIELD_NANOS = 2_000_000;

  /** A yield this long has lost a time slice to a thread that does not yield in turn. */
  private static final long SLOW_YIELD_NANOS = 700_000;

  /**
   * A slow yield adds this to a score, and a quick one subtracts 1. Beside busy processes nearly
   * all yields are slow, whereas compilers and computing ranks slow only some.
   */
  private static final int SCORE_PER_SLOW_YIELD = 6;

  /** At this score, yields are skipped. */
  private static final int MOST_SCORE = 48;

  /** Yields are skipped for at most this many times the length of the slow one. */
  private static final int MOST_YIELD_PENALTY = 64;

  /** A spin reads the clock only this often, since that costs as much as several polls. */
  private static final int POLLS_PER_CHECK = 16;

  private final ProgressEngine engine;
  private final EndpointLock lock;
  private final BlockedThreads blockedThreads;
  private final CpuLoad load;

  private int spinPenalty;
  private int spinsToSkip;
  private int yieldPenalty;
  private int slowYieldScore;
  private long noYieldsUntil = System.nanoTime();

  Backoff(ProgressEngine engine, EndpointLock lock, BlockedThreads blockedThreads, CpuLoad load) {
    this.load = load;
    this.engine = engine;
    this.lock = lock;
    this.blockedThreads = blockedThreads;
  }

  /**
   * Waits until the condition is met or the engine has work, and returns false if the caller should
   * block instead. Other threads may hold the lock meanwhile. With {@code conditionFirst}, only the
   * condition is polled at first, so that it is noticed sooner.
   */
  boolean poll(WaitCondition condition, boolean conditionFirst) {
    if (spinsToSkip > 0) {
      spinsToSkip--;
    } else if (spin(condition, conditionFirst)) {
      return true;
    }
    return yieldCore(condition, conditionFirst);
  }

  private boolean spin(WaitCondition condition, boolean conditionFirst) {
    long start = 0;
    for (int polls = 1; !condition.isMet() && (conditionFirst || !engine.hasWork()); polls++) {
      if (polls % POLLS_PER_CHECK == 0) {
        long now = System.nanoTime();
        if (polls == POLLS_PER_CHECK) {
          start = now;
        }
        if (lock.isContended()) {
          return false;
        }
        long usual = spinPenalty == 0 ? SPIN_NANOS : TRIAL_SPIN_NANOS;
        if (now - start > (now - noYieldsUntil < 0 ? LONG_SPIN_NANOS : usual)) {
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

  private boolean yieldCore(WaitCondition condition, boolean conditionFirst) {
    long moves = engine.moves();
    long start = System.nanoTime();
    long now = start;
    for (int yields = 1; now - noYieldsUntil >= 0 && now - start < YIELD_NANOS; yields++) {
      blockedThreads.wakeThoseMet();
      int depth = lock.unlockFully();
      Thread.yield();
      long back = System.nanoTime();
      lock.relock(depth);
      if (back - now > SLOW_YIELD_NANOS) {
        penalizeYields(back - now, back);
      } else if (slowYieldScore > 0 && --slowYieldScore == 0) {
        yieldPenalty = 0;
      }
      now = back;
      if (condition.isMet()
          || engine.moves() != moves
          || ((!conditionFirst || yields >= POLLS_PER_CHECK) && engine.hasWork())) {
        return true;
      }
    }
    return false;
  }

  private void penalizeYields(long lostNanos, long now) {
    slowYieldScore = Math.min(slowYieldScore + SCORE_PER_SLOW_YIELD, MOST_SCORE);
    if (slowYieldScore == MOST_SCORE && !load.jobFillsCores()) {
      yieldPenalty = Math.min(2 * yieldPenalty + 1, MOST_YIELD_PENALTY);
      // A process that was stopped for an hour must not do without yields for days.
      noYieldsUntil = now + yieldPenalty * Math.min(lostNanos, 2 * YIELD_NANOS);
    }
  }
}
