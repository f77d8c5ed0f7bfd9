package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.tool.Profile.RankTotals;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A profile as the tables that the summary and the page both show. */
record ProfileTables(Profile profile) {
  private static final int ROWS_SHOWN = 10;
  private static final int CALLERS_SHOWN = 4;

  /**
   * @param numbers how many columns hold numbers; those after them hold text
   */
  record Table(String title, List<String> columns, int numbers, List<List<String>> rows) {
    Table(String title, int numbers, String... columns) {
      this(title, List.of(columns), numbers, new ArrayList<>());
    }

    void add(Object... cells) {
      rows.add(Stream.of(cells).map(String::valueOf).toList());
    }
  }

  /** Those of the tables of times that have rows. */
  List<Table> times() {
    return Stream.of(ranks(), lines(), calls(), regions(), delays(), criticalPath())
        .filter(table -> !table.rows.isEmpty())
        .toList();
  }

  static int indexOfMost(long[] values) {
    int most = 0;
    for (int i = 1; i < values.length; i++) {
      most = values[i] > values[most] ? i : most;
    }
    return most;
  }

  private static String seconds(long nanos) {
    return String.format(Locale.ROOT, "%.6f", nanos / 1e9);
  }

  private static String share(long part, long whole) {
    return String.format(Locale.ROOT, "%.1f%%", 100.0 * part / Math.max(1, whole));
  }

  private static <T> List<T> largest(Collection<T> all, ToLongFunction<T> amount, int limit) {
    return all.stream().sorted(Comparator.comparingLong(amount).reversed()).limit(limit).toList();
  }

  private List<LineTotals> calledLines() {
    return profile.calls.lines().stream().filter(line -> line.calls.count > 0).toList();
  }

  private Table ranks() {
    Table table =
        new Table(
            "Time of each rank after Init, in "
                + (profile.run.isVirtual() ? "virtual " : "")
                + "seconds",
            8,
            "rank",
            "computing",
            "in MPI",
            "share",
            "calls",
            "processor",
            "waiting",
            "critical",
            "");
    int slowest = indexOfMost(profile.ranks.stream().mapToLong(RankTotals::computing).toArray());
    TracedRun.Failure failure = profile.run.failure();
    for (int number = 0; number < profile.ranks.size(); number++) {
      RankTotals rank = profile.ranks.get(number);
      boolean isSlowest = number == slowest && profile.ranks.size() > 1 && rank.computing() > 0;
      String note =
          failure != null ? failure.rank() == number ? "failed" : "" : isSlowest ? "slowest" : "";
      table.add(
          number,
          seconds(rank.computing()),
          seconds(rank.inMpi),
          share(rank.inMpi, rank.time()),
          rank.calls,
          profile.run.hasProcessorTime()
              ? seconds(Math.max(0, rank.computing() - rank.offProcessor))
              : "-",
          seconds(Math.min(rank.waiting, rank.inMpi)),
          seconds(rank.critical),
          note);
    }
    return table;
  }

  private Table lines() {
    Table table =
        new Table(
            "Costliest lines, over all ranks", 4, "waiting", "bytes", "seconds", "calls", "line");
    for (LineTotals line : largest(calledLines(), each -> each.calls.sum, ROWS_SHOWN)) {
      table.add(
          seconds(line.waiting),
          line.transfers.sum,
          seconds(line.calls.sum),
          line.calls.count,
          line.site);
      int shown = line.callers.size() > 1 ? CALLERS_SHOWN : 0;
      for (var caller : largest(line.callers.entrySet(), each -> each.getValue().sum, shown)) {
        Tally calls = caller.getValue();
        table.add("", "", seconds(calls.sum), calls.count, "  from " + caller.getKey());
      }
    }
    return table;
  }

  private Table calls() {
    Table table =
        new Table(
            "Costliest calls, over all ranks", 4, "waiting", "bytes", "seconds", "calls", "call");
    Map<String, List<LineTotals>> byName =
        calledLines().stream().collect(Collectors.groupingBy(line -> line.site.call()));
    for (List<LineTotals> same :
        largest(byName.values(), each -> sum(each, line -> line.calls.sum), ROWS_SHOWN)) {
      table.add(
          seconds(sum(same, line -> line.waiting)),
          sum(same, line -> line.transfers.sum),
          seconds(sum(same, line -> line.calls.sum)),
          sum(same, line -> line.calls.count),
          same.get(0).site.call());
    }
    return table;
  }

  private static long sum(List<LineTotals> lines, ToLongFunction<LineTotals> part) {
    return lines.stream().mapToLong(part).sum();
  }

  private Table regions() {
    Table table =
        new Table(
            "Regions, over all ranks",
            5,
            "seconds",
            "in MPI",
            "passes",
            "longest",
            "on rank",
            "region");
    for (var entry :
        largest(profile.regions.entrySet(), each -> each.getValue().passes.sum, 2 * ROWS_SHOWN)) {
      Profile.RegionTotals region = entry.getValue();
      int rank = indexOfMost(region.byRank);
      table.add(
          seconds(region.passes.sum),
          seconds(region.inMpi),
          region.passes.count,
          seconds(region.byRank[rank]),
          rank,
          entry.getKey());
    }
    return table;
  }

  private Table delays() {
    Table table =
        new Table(
            "Who was late for whom", 4, "late rank", "for rank", "seconds", "times", "waiting in");
    for (var entry : largest(profile.delays.entrySet(), each -> each.getValue().sum, ROWS_SHOWN)) {
      Profile.Delay delay = entry.getKey();
      Tally waits = entry.getValue();
      table.add(delay.late(), delay.waiting(), seconds(waits.sum), waits.count, delay.line().site);
    }
    return table;
  }

  private Table criticalPath() {
    long length = profile.sumOfRanks(rank -> rank.critical);
    Table table =
        new Table(
            "The critical path, of " + seconds(length) + " seconds",
            2,
            "seconds",
            "share",
            "spent");
    List<Map.Entry<String, Long>> parts = new ArrayList<>();
    for (LineTotals line : calledLines()) {
      parts.add(Map.entry("computing before " + line.site, line.criticalComputing));
      parts.add(Map.entry("within " + line.site, line.criticalTransfer));
    }
    parts.removeIf(part -> part.getValue() == 0);
    for (var part : largest(parts, Map.Entry::getValue, ROWS_SHOWN)) {
      table.add(seconds(part.getValue()), share(part.getValue(), length), part.getKey());
    }
    return table;
  }

  /**
   * Those of the tables of traffic that have rows. Collectives link most pairs, so few are shown.
   */
  List<Table> traffic() {
    List<Traffic.Pair> pairs = profile.traffic.pairs();
    Stream<Traffic.Pair> heaviest =
        pairs.stream()
            .filter(Traffic.Pair::inCollectives)
            .sorted(Comparator.comparingLong(Traffic.Pair::bytes).reversed())
            .limit(ROWS_SHOWN);
    return Stream.of(
            traffic("Most data of collectives between ranks", heaviest),
            traffic(
                "Messages and window accesses between ranks",
                pairs.stream().filter(pair -> !pair.inCollectives())))
        .filter(table -> !table.rows.isEmpty())
        .toList();
  }

  private static Table traffic(String title, Stream<Traffic.Pair> pairs) {
    Table table = new Table(title, 4, "from", "to", "count", "bytes");
    pairs.forEachOrdered(pair -> table.add(pair.from(), pair.to(), pair.count(), pair.bytes()));
    return table;
  }
}
