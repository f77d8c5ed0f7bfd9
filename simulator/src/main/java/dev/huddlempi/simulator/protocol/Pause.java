package dev.huddlempi.simulator.protocol;

import java.util.concurrent.locks.LockSupport;

/** A thread's pause between two looks at the control file. It grows while nothing happens. */
public final class Pause implements Runnable {
  /** Ranks and coordinator usually answer each other within this time. */
  private static final long YIELD_NANOS = 2_000_000;

  private static final long LONGEST_SLEEP_NANOS = 2_000_000;

  /** A sleep is this fraction of the wait so far, so it prolongs the wait only a little. */
  private static final int SLEEPS_PER_WAIT = 16;

  private long start = System.nanoTime();

  public void reset() {
    start = System.nanoTime();
  }

  /** Whether the wait has become so long that the pauses are sleeps. */
  public boolean isSleeping() {
    return System.nanoTime() - start >= YIELD_NANOS;
  }

  /** An interrupt stays set. */
  @Override
  public void run() {
    long waited = System.nanoTime() - start;
    if (waited < YIELD_NANOS || Thread.currentThread().isInterrupted()) {
      Thread.yield();
    } else {
      LockSupport.parkNanos(Math.min(waited / SLEEPS_PER_WAIT, LONGEST_SLEEP_NANOS));
    }
  }
}
