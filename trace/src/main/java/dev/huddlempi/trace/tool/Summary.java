package dev.huddlempi.trace.tool;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.Encodings;
import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.EventKind;
import dev.huddlempi.trace.format.JobEnd;
import dev.huddlempi.trace.format.Journal;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** {@code huddle trace summary}: where the time went, and who sent how much to whom. */
final class Summary {
  private static final int LINES_SHOWN = 10;
  private static final Set<String> FINALIZE = Set.of("finish", "Finalize");

  private final int size;
  private final List<RankTime> ranks;

  /** Keyed by identity, which is quicker to hash. The ranks' equal sites are merged later. */
  private final IdentityHashMap<CallSite, Tally> sites = new IdentityHashMap<>();

  private final Map<Integer, Tally> pairs = new TreeMap<>();

  private static final class Tally {
    long count;
    long sum;

    void add(long more, long amount) {
      count += more;
      sum += amount;
    }
  }

  /**
   * A rank's time from the end of its first call, which is Init, to the end of its Finalize or of
   * the journal.
   */
  private static final class RankTime {
    long calls;
    long begin;
    long end;
    long waiting;
    boolean finalized;

    /** Returns false for the rank's first call, whose time is not counted. */
    boolean add(TracedCall call) {
      if (calls++ == 0) {
        begin = call.end();
        end = begin;
        return false;
      }
      waiting += call.exclusiveNanos();
      finalized = FINALIZE.contains(call.site().call());
      end = Math.max(end, call.end());
      return true;
    }
  }

  private Summary(int size) {
    this.size = size;
    ranks = Stream.generate(RankTime::new).limit(size).toList();
  }

  static void write(Journal journal, OutputStream stream) throws IOException, LaunchException {
    Summary summary = new Summary(journal.ranks());
    Optional<JobEnd> ending = CallAssembler.read(journal, summary::add);
    PrintWriter out = new PrintWriter(stream, false, Encodings.of(Encodings.STDOUT));
    out.printf(
        "%s on %d rank%s: %d calls, %s%n",
        sanitize(journal.program()),
        journal.ranks(),
        journal.ranks() == 1 ? "" : "s",
        summary.ranks.stream().mapToLong(rank -> rank.calls).sum(),
        ending.map(end -> "exit status " + end.status()).orElse("no end"));
    ending.stream()
        .flatMap(end -> end.report().lines())
        .map(Summary::sanitize)
        .forEach(out::println);
    summary.printRanks(out, ending.map(JobEnd::nanos).orElse(0L));
    summary.printLines(out);
    summary.printPairs(out);
    out.flush();
  }

  /** A journal may come from anywhere, and a terminal would obey control characters in it. */
  private static String sanitize(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }

  private void add(TracedCall call) {
    int rank = call.thread().rank();
    if (ranks.get(rank).add(call)) {
      sites.computeIfAbsent(call.site(), site -> new Tally()).add(1, call.end() - call.start());
    }
    for (TracedCall.Operation op : call.operations()) {
      EventKind kind = op.kind();
      if (op.peer() >= 0
          && (kind == EventKind.SEND || kind == EventKind.PUT || kind == EventKind.GET)) {
        int pair = kind == EventKind.GET ? op.peer() * size + rank : rank * size + op.peer();
        pairs.computeIfAbsent(pair, key -> new Tally()).add(1, op.bytes());
      }
    }
  }

  private void printRanks(PrintWriter out, long jobEnd) {
    long end = ranks.stream().mapToLong(rank -> rank.end).reduce(jobEnd, Math::max);
    out.printf(
        "%nTime of each rank after Init, in seconds%n%6s %11s %11s %8s %11s%n",
        "rank", "computing", "waiting", "share", "calls");
    for (int number = 0; number < size; number++) {
      RankTime rank = ranks.get(number);
      long all = rank.calls == 0 ? 0 : (rank.finalized ? rank.end : end) - rank.begin;
      out.printf(
          Locale.ROOT,
          "%6d %11.6f %11.6f %7.1f%% %11d%n",
          number,
          (all - rank.waiting) / 1e9,
          rank.waiting / 1e9,
          100.0 * rank.waiting / Math.max(1, all),
          rank.calls);
    }
  }

  private void printLines(PrintWriter out) {
    Map<CallSite, Tally> merged = new HashMap<>();
    sites.forEach(
        (site, tally) ->
            merged.computeIfAbsent(site, key -> new Tally()).add(tally.count, tally.sum));
    out.printf("%nCostliest lines, over all ranks%n%11s %11s  %s%n", "seconds", "calls", "line");
    var lines = new ArrayList<>(merged.entrySet());
    lines.sort(Comparator.comparingLong(line -> -line.getValue().sum));
    for (var line : lines.subList(0, Math.min(lines.size(), LINES_SHOWN))) {
      Tally tally = line.getValue();
      String site = sanitize(line.getKey().toString());
      out.printf(Locale.ROOT, "%11.6f %11d  %s%n", tally.sum / 1e9, tally.count, site);
    }
  }

  private void printPairs(PrintWriter out) {
    out.printf(
        "%nMessages and window accesses between ranks%n%6s %6s %11s %15s%n",
        "from", "to", "count", "bytes");
    for (var entry : pairs.entrySet()) {
      int pair = entry.getKey();
      Tally tally = entry.getValue();
      out.printf(
          Locale.ROOT, "%6d %6d %11d %15d%n", pair / size, pair % size, tally.count, tally.sum);
    }
  }
}
