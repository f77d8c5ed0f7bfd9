package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.spi.Doorbell;
import org.jspecify.annotations.Nullable;

/**
 * Makes progress while the program computes. The thread wakes at intervals (ticks) to look for work
 * that MPI calls have left unfinished. Once it has found some, it arms its doorbell for more.
 */
final class ProgressThread implements Runnable {
  private static final long TICK_MILLIS = 10;

  /** The interval grows with the job, so that all ranks' ticks take little processor time. */
  private static final int RANKS_PER_TICK = 4;

  /** Ticks are this much rarer while the program makes MPI calls, since those make progress. */
  private static final int BUSY_SLOWDOWN = 4;

  /** The longest interval while no thread is blocked in a call. */
  private static final long SLOWEST_TICK_MILLIS = 160;

  /** How long to spin for the next frame of a transfer: about as long as a wake-up takes. */
  private static final long LINGER_NANOS = 50_000;

  /** A program that makes calls may poll one peer only, so every so many ticks all are polled. */
  private static final int TICKS_PER_PASS = 25;

  private final ProgressEngine engine;
  private final EndpointLock lock;
  private final BlockedThreads blockedThreads;
  private final Doorbell doorbell;
  private final long tickMillis;
  private final long busyTickMillis;

  /** A blocked thread makes progress itself, so ticks only notice a query or a peer's end. */
  private final long blockedTickMillis;

  private volatile @Nullable Runnable tickTask;
  private volatile boolean stopped;

  ProgressThread(
      ProgressEngine engine,
      EndpointLock lock,
      BlockedThreads blockedThreads,
      Doorbell doorbell,
      int ranks) {
    this.engine = engine;
    this.lock = lock;
    this.blockedThreads = blockedThreads;
    this.doorbell = doorbell;
    tickMillis = Math.min(SLOWEST_TICK_MILLIS, TICK_MILLIS * Math.max(1, ranks / RANKS_PER_TICK));
    busyTickMillis = Math.min(SLOWEST_TICK_MILLIS, BUSY_SLOWDOWN * tickMillis);
    blockedTickMillis = Math.max(SLOWEST_TICK_MILLIS, BUSY_SLOWDOWN * tickMillis);
  }

  @Override
  public void run() {
    long wait = tickMillis;
    int ticks = 0;
    int passes = engine.passes();
    while (!stopped) {
      // An interrupt would turn every later wait into a spin.
      Thread.interrupted();
      boolean rung = doorbell.await(wait);
      boolean busy = engine.passes() != passes;
      if (rung) {
        lock.lock();
      }
      if (rung || ((!busy || ++ticks % TICKS_PER_PASS == 0) && lock.tryLock())) {
        try {
          serve(busy);
        } finally {
          lock.unlockFully();
        }
      }
      Runnable extra = tickTask;
      if (extra != null) {
        extra.run();
      }
      long slowest =
          !blockedThreads.isEmpty()
              ? blockedTickMillis
              : busy && !rung ? busyTickMillis : tickMillis;
      wait = Math.min(2 * wait, slowest);
      passes = engine.passes();
    }
  }

  private void serve(boolean programIsCalling) {
    if (Scheduling.ON && Scheduling.scheduler().isActive()) {
      // The scheduler has to know when a rank can still act, so only the program's calls make
      // progress.
      return;
    }
    if (blockedThreads.isEmpty() && drain() && !programIsCalling) {
      // Work was waiting for this thread, so more is likely to come.
      doorbell.listen();
      while (!engine.isQuiet() && !lock.isContended()) {
        doorbell.arm(engine.wantsRoom());
        if (!drain()) {
          break;
        }
      }
    }
    blockedThreads.prepareToUnlock();
  }

  /** Makes progress until nothing moves or a caller wants the lock; returns whether any did. */
  private boolean drain() {
    boolean moved = false;
    long lastMove = 0;
    while (!lock.isContended()) {
      if (engine.progress(WaitCondition.NEVER)) {
        if (!moved) {
          doorbell.disarm();
        }
        moved = true;
        lastMove = System.nanoTime();
      } else if (moved && System.nanoTime() - lastMove < LINGER_NANOS) {
        Thread.onSpinWait();
      } else {
        break;
      }
    }
    return moved;
  }

  void setTickTask(Runnable atEachTick) {
    tickTask = atEachTick;
  }

  void stop() {
    stopped = true;
  }
}
