package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Doorbell;
import org.jspecify.annotations.Nullable;

/**
 * Makes progress while a rank's own threads compute. A tick finds the work that their calls have
 * left behind; from then on the doorbell tells of more.
 */
final class ProgressThread implements Runnable {
  private static final long TICK_MILLIS = 10;

  /** Keeps the ticks of a large job from adding up to a noticeable share of a core. */
  private static final int RANKS_PER_TICK = 4;

  /** While threads make calls they do the work, and each tick only takes a core from some rank. */
  private static final int BUSY_SLOWDOWN = 4;

  /** A blocked thread does the work too. Ticks then only notice that a peer has ended. */
  private static final long SLOWEST_TICK_MILLIS = 160;

  /** The next frame of a transfer is worth waiting for about as long as a wake-up takes. */
  private static final long LINGER_NANOS = 50_000;

  /** A busy rank may be looking at one peer only, so the others get a turn now and then. */
  private static final int TICKS_PER_PASS = 25;

  private final Engine engine;
  private final EndpointLock lock;
  private final Sleepers sleepers;
  private final Doorbell doorbell;
  private final long tickMillis;
  private final long busyTickMillis;

  private volatile @Nullable Runnable chore;
  private volatile boolean stopped;

  ProgressThread(
      Engine engine, EndpointLock lock, Sleepers sleepers, Doorbell doorbell, int ranks) {
    this.engine = engine;
    this.lock = lock;
    this.sleepers = sleepers;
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
      Runnable extra = chore;
      if (extra != null) {
        extra.run();
      }
      long slowest =
          !sleepers.isEmpty() ? SLOWEST_TICK_MILLIS : busy && !rung ? busyTickMillis : tickMillis;
      wait = Math.min(2 * wait, slowest);
      passes = engine.passes();
    }
  }

  private void serve(boolean othersCall) {
    if (sleepers.isEmpty() && drain() && !othersCall) {
      // Work has waited for this thread, so more is likely to.
      doorbell.listen();
      while (!engine.isQuiet() && !lock.isContended()) {
        doorbell.arm(engine.wantsRoom());
        if (!drain()) {
          break;
        }
      }
    }
    sleepers.handOver();
  }

  /** Makes progress until nothing moves or a caller wants the lock; returns whether any did. */
  private boolean drain() {
    boolean moved = false;
    long lastMove = 0;
    while (!lock.isContended()) {
      if (engine.progress(Goal.NEVER)) {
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

  void setChore(Runnable atEachTick) {
    chore = atEachTick;
  }

  void stop() {
    stopped = true;
  }
}
