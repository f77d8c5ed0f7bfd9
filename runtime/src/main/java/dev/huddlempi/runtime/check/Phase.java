package dev.huddlempi.runtime.check;

import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Under {@code --check}, the collective that this rank has left last, for as long as it can have
 * learnt nothing of other ranks since. What two ranks do in the same phase is certainly unordered.
 */
public final class Phase {
  public static final long NONE = 0;

  private static final AtomicInteger EXCLUSIVE_LOCKS = new AtomicInteger();
  private static volatile long current = NONE;

  private Phase() {}

  /** A rank that holds an exclusive lock can order others by its unlock, so it has no phase. */
  public static void begin(long context, int call) {
    current = EXCLUSIVE_LOCKS.get() > 0 ? NONE : new SplittableRandom(context).nextLong() + call;
  }

  /** This rank makes a call from which it may learn how far another rank has come. */
  public static void end() {
    current = NONE;
  }

  public static void countExclusiveLocks(int change) {
    EXCLUSIVE_LOCKS.addAndGet(change);
    end();
  }

  public static long current() {
    return current;
  }
}
