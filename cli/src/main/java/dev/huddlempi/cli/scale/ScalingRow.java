package dev.huddlempi.cli.scale;

import dev.huddlempi.trace.format.RunTotals;
import java.util.Map;
import java.util.TreeMap;

/**
 * One run, compared with the smallest. The efficiency and the four losses are shares of the run's
 * time, and add up to 1.
 *
 * @param imbalance how much longer the busiest rank computes than the average one
 * @param waiting the time that is neither the busiest rank's computing nor transfer
 * @param transfer the time in MPI on the critical path
 * @param extraWork how much more all ranks compute than the smallest run's ranks take in all
 * @param growingLine the MPI call whose time per rank has grown most, or empty if none has
 */
public record ScalingRow(
    int ranks,
    double seconds,
    double speedUp,
    double efficiency,
    double imbalance,
    double waiting,
    double transfer,
    double extraWork,
    String growingLine,
    double growthSeconds) {

  /** The smallest run counts as having a speed-up equal to its ranks. */
  static ScalingRow of(int ranks, RunTotals run, int baseRanks, RunTotals base) {
    double time = Math.max(1, run.time());
    double speedUp = (double) baseRanks * Math.max(1, base.time()) / time;
    double most = Math.min(time, (double) run.mostComputing());
    double mean = Math.min(most, (double) run.meanComputing());
    double transfer = Math.min(time - most, (double) run.transfer());
    String growingLine = "";
    long growth = 0;
    for (Map.Entry<String, Long> line : new TreeMap<>(run.lines()).entrySet()) {
      long grown = line.getValue() - base.lines().getOrDefault(line.getKey(), 0L);
      if (grown > growth) {
        growth = grown;
        growingLine = line.getKey();
      }
    }
    return new ScalingRow(
        ranks,
        run.time() / 1e9,
        speedUp,
        speedUp / ranks,
        (most - mean) / time,
        (time - most - transfer) / time,
        transfer / time,
        mean / time - speedUp / ranks,
        growingLine,
        growth / 1e9);
  }
}
