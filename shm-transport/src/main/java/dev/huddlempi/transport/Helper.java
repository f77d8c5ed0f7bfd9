package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Doorbell;
import org.jspecify.annotations.Nullable;

/**
 * The thread that makes progress while a rank's own threads compute or sleep. It wakes when the
 * doorbell rings, and on a tick, which finds the work that a caller has left behind.
 */
final class Helper implements Runnable {
  private static final long TICK_MILLIS = 10;

  /** Keeps the ticks of a large job from adding up to a noticeable share of a core. */
  private static final int RANKS_PER_TICK = 4;

  /** While threads make calls they do the work, and each tick only takes a core from some rank. */
  private static final int BUSY_SLOWDOWN = 4;

  /** While a thread sleeps the bell is armed, and ticks are only a safety net. */
  private static final long SLOWEST_TICK_MILLIS = 160;

  /**
   * The next frame of a transfer is worth waiting for about as long as being woken for it takes.
   */
  private static final long LINGER_NANOS = 50_000;

  /** A busy rank may be looking at one peer only, so the others get a turn now and then. */
  private static final int TICKS_PER_PASS = 25;

  private final Engine engine;
  private final Ownership ownership;
  private final Waiter waiter;
  private final Doorbell doorbell;
  private final long tickMillis;
  private final long busyTickMillis;
  private volatile @Nullable Runnable chore;
  private volatile boolean stopped;

  Helper(Engine engine, Ownership ownership, Waiter waiter, Doorbell doorbell, int ranks) {
    this.engine = engine;
    this.ownership = ownership;
    this.waiter = waiter;
    this.doorbell = doorbell;
    tickMillis = Math.min(SLOWEST_TICK_MILLIS, TICK_MILLIS * Math.max(1, ranks / RANKS_PER_TICK));
    busyTickMillis = Math.min(SLOWEST_TICK_MILLIS, BUSY_SLOWDOWN * tickMillis);
  }

  @Override
  public void run() {
    long wait = tickMillis;
    int ticks = 0;
    int passes = engine.passes();
    while (!stopped) {
      boolean rung = doorbell.await(wait);
      boolean busy = engine.passes() != passes;
      boolean nobodyLooks = !busy || ++ticks % TICKS_PER_PASS == 0;
      if (!busy) {
        doorbell.rouse();
      }
      if (rung) {
        ownership.acquire();
      }
      boolean quiet = false;
      if (rung || (nobodyLooks && ownership.tryAcquire())) {
        try {
          boolean unattended = !rung && !waiter.hasSleepers();
          boolean moved = serve();
          quiet = !moved && !rung && waiter.hasSleepers();
          if (moved && unattended) {
            doorbell.expectUrging();
          }
        } finally {
          ownership.release();
        }
      }
      Runnable extra = chore;
      if (extra != null) {
        extra.run();
      }
      long slowest = quiet ? SLOWEST_TICK_MILLIS : busy && !rung ? busyTickMillis : tickMillis;
      wait = Math.min(2 * wait, slowest);
      passes = engine.passes();
    }
  }

  /** Returns whether anything happened. */
  private boolean serve() {
    boolean moved = false;
    long lastMove = 0;
    while (!waiter.wakeSleepers() && !ownership.isContended()) {
      if (engine.progress(Goal.NEVER)) {
        moved = true;
        lastMove = System.nanoTime();
      } else if (moved && System.nanoTime() - lastMove < LINGER_NANOS) {
        Thread.yield();
      } else {
        if (waiter.hasSleepers() || !engine.isQuiet()) {
          waiter.handOver();
        } else {
          waiter.disarm();
        }
        return moved;
      }
    }
    return true;
  }

  void setChore(Runnable atEachTick) {
    chore = atEachTick;
  }

  void stop() {
    stopped = true;
  }
}
