package dev.huddlempi.launcher.process;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Tells the ranks whether their job has the cores to itself. A waiting rank cannot see who takes
 * the core that it yields. If that is another rank or a JIT compiler, the job loses nothing; if it
 * is an unrelated process, the rank should stop yielding.
 */
public final class LoadMeter {
  /** Systems count processor time in ticks of up to 16 ms, so a shorter period would be noise. */
  private static final long MIN_PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  /** Keeps the cost of measuring a large job to a few percent of a core. */
  private static final long PERIOD_NANOS_PER_RANK = TimeUnit.MILLISECONDS.toNanos(10);

  /** A job fills its cores if it gets this share of the processor time that its ranks could use. */
  private static final double FULL_SHARE = 0.75;

  private long measuredAt = System.nanoTime();
  private long usedNanos;

  public void measure(List<RunningJob> jobs) {
    List<RunningRank> ranks = RunningJob.ranksOf(jobs);
    long elapsed = System.nanoTime() - measuredAt;
    if (elapsed < Math.max(MIN_PERIOD_NANOS, ranks.size() * PERIOD_NANOS_PER_RANK)) {
      return;
    }
    long used = 0;
    for (RunningRank rank : ranks) {
      if (!(rank.process() instanceof ThreadRank)) {
        used += rank.process().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
      }
    }
    long possible = elapsed * Math.min(ranks.size(), Runtime.getRuntime().availableProcessors());
    for (RunningJob job : jobs) {
      job.segment().setFillsCores(used - usedNanos >= FULL_SHARE * possible);
    }
    measuredAt += elapsed;
    usedNanos = used;
  }
}
