package dev.huddlempi.launcher;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Tells the ranks whether their job has the cores to itself. A waiting rank cannot see who takes
 * the core that it yields: another rank or a compiler, which is no loss, or a stranger.
 */
final class LoadMeter {
  /** Systems count processor time in ticks of up to 16 ms. */
  private static final long LEAST_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** Keeps the cost of measuring a large job to a few percent of a core. */
  private static final long PERIOD_NANOS_PER_RANK = TimeUnit.MILLISECONDS.toNanos(4);

  /** With this share of the time that its ranks could use, a job has little to gain. */
  private static final double FULL_SHARE = 0.75;

  private long measuredAt = System.nanoTime();
  private long usedNanos;

  void measure(List<Crew> crews) {
    int ranks = 0;
    for (Crew crew : crews) {
      ranks += crew.ranks().size();
    }
    long elapsed = System.nanoTime() - measuredAt;
    if (elapsed < Math.max(LEAST_PERIOD_NANOS, ranks * PERIOD_NANOS_PER_RANK)) {
      return;
    }
    long used = processorNanos(crews);
    long possible = elapsed * Math.min(ranks, Runtime.getRuntime().availableProcessors());
    for (Crew crew : crews) {
      crew.segment().setFillsCores(used - usedNanos >= FULL_SHARE * possible);
    }
    measuredAt += elapsed;
    usedNanos = used;
  }

  private static long processorNanos(List<Crew> crews) {
    long nanos = 0;
    for (Crew crew : crews) {
      for (Rank rank : crew.ranks()) {
        if (!(rank.process() instanceof ThreadRank)) {
          nanos += rank.process().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
        }
      }
    }
    return nanos;
  }
}
