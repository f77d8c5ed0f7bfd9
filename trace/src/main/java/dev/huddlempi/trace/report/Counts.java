package dev.huddlempi.trace.report;

import dev.huddlempi.trace.format.CallCount;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The calls and bytes of a run: in all, by the call's name, and the same for each rank. */
public record Counts(long calls, long bytes, Map<String, CallCount> byCall, List<OfRank> byRank) {
  /** The counts of one rank. */
  public record OfRank(int rank, long calls, long bytes, Map<String, CallCount> byCall) {}

  static Counts of(List<Map<String, CallCount>> ranks) {
    Map<String, CallCount> byCall = new TreeMap<>();
    List<OfRank> byRank = new ArrayList<>();
    for (Map<String, CallCount> own : ranks) {
      own.forEach((name, count) -> byCall.merge(name, count, CallCount::plus));
      CallCount sum = sumOf(own);
      byRank.add(new OfRank(byRank.size(), sum.calls(), sum.bytes(), own));
    }
    CallCount sum = sumOf(byCall);
    return new Counts(sum.calls(), sum.bytes(), byCall, byRank);
  }

  private static CallCount sumOf(Map<String, CallCount> byCall) {
    return byCall.values().stream().reduce(CallCount.NONE, CallCount::plus);
  }
}
