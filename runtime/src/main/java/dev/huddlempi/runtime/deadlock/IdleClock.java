package dev.huddlempi.runtime.deadlock;

import dev.huddlempi.runtime.communicator.Polls;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/**
 * Times how long a rank has been waiting or polling while no message moved, and decides when that
 * is long enough for a warning. Only the progress thread uses it.
 */
final class IdleClock {
  /** Sampling starts after this long. Most waits end sooner, and so cost nothing. */
  private static final long SAMPLE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long IDLE_NANOS = TimeUnit.SECONDS.toNanos(5);

  /** The limit for a rank that computes beside its wait, or has peers under another launcher. */
  private static final long BUSY_NANOS = TimeUnit.SECONDS.toNanos(60);

  /** A generous cost of one poll. Processor time beyond it is the program's own work. */
  private static final long POLL_NANOS = TimeUnit.MICROSECONDS.toNanos(200);

  /** A rank that works for less than one part in this many of its time is idle. */
  private static final int IDLE_SHARE = 4;

  private final Polls polls;
  private long activity = -1;
  private long quietSince;
  private boolean sampling;
  private long sampledAt;
  private long processorNanos;
  private long sampledMisses;
  private int misses;
  private long polledAt = System.nanoTime();
  private long pollGap;
  private boolean hasPolled;
  private boolean overdue;

  IdleClock(Polls polls) {
    this.polls = polls;
  }

  /** Whether the rank is polling: a poll has failed lately, by the pace of earlier ones. */
  boolean updatePolling() {
    long now = System.nanoTime();
    int latest = polls.misses();
    if (latest != misses) {
      sampledMisses += Integer.toUnsignedLong(latest - misses);
      misses = latest;
      pollGap = hasPolled ? Math.min(now - polledAt, BUSY_NANOS) : 0;
      polledAt = now;
      hasPolled = true;
    }
    return hasPolled && now - polledAt < SAMPLE_NANOS + pollGap;
  }

  /** The rank neither waits nor polls. */
  void reset() {
    activity = -1;
    overdue = false;
    if (sampling) {
      sampling = false;
      polls.forget();
    }
  }

  /** The rank waits or polls. Returns whether it has done so in vain for long enough. */
  boolean isOverdue(long activityNow, boolean otherLauncher) {
    long now = System.nanoTime();
    if (activityNow != activity) {
      reset();
      activity = activityNow;
      quietSince = now;
    }
    long quiet = now - quietSince;
    if (quiet < SAMPLE_NANOS) {
      return false;
    }
    if (!sampling) {
      polls.startSampling();
      sampling = true;
      sampledAt = now;
      sampledMisses = 0;
      processorNanos = processorNanos();
    }
    if (!overdue
        && (quiet >= BUSY_NANOS || (quiet >= IDLE_NANOS && !otherLauncher && isIdle(now)))) {
      overdue = true;
      // The program may have gone on to another loop since the first samples.
      polls.startSampling();
    }
    return overdue;
  }

  private boolean isIdle(long now) {
    long work = processorNanos() - processorNanos - sampledMisses * POLL_NANOS;
    return work < (now - sampledAt) / IDLE_SHARE;
  }

  private static long processorNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }
}
