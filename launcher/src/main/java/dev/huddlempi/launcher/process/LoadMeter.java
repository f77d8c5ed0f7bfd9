package dev.huddlempi.launcher.process;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Tells the ranks whether their job has the cores to itself. A waiting rank cannot see who takes
 * the core that it yields: another rank or a compiler, which is no loss, or a stranger.
 */
public final class LoadMeter {
  /** Systems count processor time in ticks of up to 16 ms. */
  private static final long LEAST_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** Keeps the cost of measuring a large job to a few percent of a core. */
  private static final long PERIOD_NANOS_PER_RANK = TimeUnit.MILLISECONDS.toNanos(4);

  /** With this share of the time that its ranks could use, a job has little to gain. */
  private static final double FULL_SHARE = 0.75;

  private long measuredAt = System.nanoTime();
  private long usedNanos;

  public void measure(List<RunningJob> crews) {
    int ranks = 0;
    for (RunningJob crew : crews) {
      ranks += crew.ranks().size();
    }
    long elapsed = System.nanoTime() - measuredAt;
    if (elapsed < Math.max(LEAST_PERIOD_NANOS, ranks * PERIOD_NANOS_PER_RANK)) {
      return;
    }
    long used = processorNanos(crews);
    long possible = elapsed * Math.min(ranks, Runtime.getRuntime().availableProcessors());
    for (RunningJob crew : crews) {
      crew.segment().setFillsCores(used - usedNanos >= FULL_SHARE * possible);
    }
    measuredAt += elapsed;
    usedNanos = used;
  }

  private static long processorNanos(List<RunningJob> crews) {
    long nanos = 0;
    for (RunningJob crew : crews) {
      for (RunningRank rank : crew.ranks()) {
        if (!(rank.process() instanceof ThreadRank)) {
          nanos += rank.process().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
        }
      }
    }
    return nanos;
  }
}
