package dev.huddlempi.trace.tool;

import dev.huddlempi.trace.format.CallSite;
import dev.huddlempi.trace.format.JobEnd;
import dev.huddlempi.trace.tool.Profile.RankTotals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;

/** Says in a few sentences what cost a run the most time, and on which line. */
final class Diagnosis {
  /** A cause is named if it costs this share of all ranks' time. */
  private static final double LEAST_SHARE = 0.05;

  private static final int MAX_FINDINGS = 3;
  private static final int MANY_MESSAGES = 500;
  private static final int TINY_BYTES = 1024;

  /** Less computing than this between two calls is mostly the cost of making them. */
  private static final long CALL_NANOS = 5_000;

  /** A rank works alone if each other rank does less than this share of its work. */
  private static final double ALONE_SHARE = 0.1;

  private final Profile profile;
  private final long total;
  private final List<Finding> findings = new ArrayList<>();

  /**
   * @param source the line's place and text, or empty
   * @param nanos the time of all ranks that it costs
   */
  record Finding(String cause, String text, String source, long nanos) {}

  private Diagnosis(Profile profile) {
    this.profile = profile;
    total = Math.max(1, profile.sumOfRanks(RankTotals::time));
  }

  /** The costliest first. A run that failed has none: its waiting is for the rank that failed. */
  static List<Finding> of(Profile profile) {
    JobEnd ending = profile.run.ending();
    return ending != null && ending.status() != 0 ? List.of() : new Diagnosis(profile).find();
  }

  private List<Finding> find() {
    List<LineTotals> tiny = new ArrayList<>();
    for (LineTotals line : profile.calls.lines()) {
      if (overheadOf(line) == 0) {
        addComputing(line);
      }
      if (line.chainedWaiting > LEAST_SHARE * total) {
        addChain(line);
      } else if (hasManyTinyMessages(line)) {
        tiny.add(line);
      } else if (!line.isInit && !line.isFinalize && line.transfers.count > 0) {
        String text = "%s takes %s beyond its waits for late ranks, and moves %,d bytes.";
        add(
            "Transfer",
            line,
            line.transfer(),
            text,
            line.site,
            duration(line.transfer()),
            line.transfers.sum);
      }
    }
    addTiny(tiny);
    findings.sort(Comparator.comparingLong(finding -> -finding.nanos));
    List<Finding> shown = new ArrayList<>(findings.stream().limit(MAX_FINDINGS).toList());
    if (shown.isEmpty()) {
      String share = percent(profile.sumOfRanks(rank -> rank.inMpi), total);
      shown.add(
          new Finding(
              "No cause stands out", "the ranks spend " + share + " of their time in MPI.", "", 0));
    }
    long off = profile.sumOfRanks(rank -> rank.offProcessor);
    long computing = profile.sumOfRanks(RankTotals::computing);
    if (off > computing / 4 && off > LEAST_SHARE * total) {
      String text =
          "for %s of their time outside MPI, the ranks slept, did input or output, or waited for a core.";
      shown.add(new Finding("Not running", text.formatted(percent(off, computing)), "", off));
    }
    return shown;
  }

  private static boolean hasManyTinyMessages(LineTotals line) {
    return line.transfers.count >= MANY_MESSAGES
        && line.transfers.sum / line.transfers.count <= TINY_BYTES;
  }

  /**
   * In virtual time, the processor's cost of a call counts as computing. So where tiny messages
   * follow each other that closely, the computing between them, and the waiting for it, is their
   * cost.
   */
  private long overheadOf(LineTotals line) {
    long computing = Arrays.stream(line.computingBefore).sum();
    return profile.run.isVirtual()
            && hasManyTinyMessages(line)
            && computing < CALL_NANOS * line.calls.count
        ? computing + Arrays.stream(line.waitingCaused).sum()
        : 0;
  }

  private void addComputing(LineTotals line) {
    int late = ProfileTables.indexOfMost(line.waitingCaused);
    long own = line.computingBefore[late];
    LongSummaryStatistics others =
        IntStream.range(0, profile.ranks.size())
            .filter(rank -> rank != late)
            .mapToLong(rank -> line.computingBefore[rank])
            .summaryStatistics();
    long caused = Arrays.stream(line.waitingCaused).sum();
    if (others.getCount() == 0) {
      return;
    }
    if (others.getMax() < ALONE_SHARE * own) {
      String text = "rank %d computes alone for %s before %s, while others wait.";
      add("Serial work", line, caused, text, late, duration(own), line.site);
    } else {
      String text = "before %s, rank %d computes for %s and the others for %s on average.";
      String mean = duration((long) others.getAverage());
      add("Uneven work", line, caused, text, line.site, late, duration(own), mean);
    }
  }

  private void addChain(LineTotals line) {
    add(
        "A chain of blocking calls",
        line,
        line.chainedWaiting + line.transfer(),
        "in %s, each rank waits for one that is held up in the same line, so they take turns.",
        line.site);
  }

  private void addTiny(List<LineTotals> lines) {
    ToLongFunction<LineTotals> cost =
        line -> line.transfer() + line.waitingCausedByTransfer + overheadOf(line);
    lines.stream()
        .max(Comparator.comparingLong(cost))
        .ifPresent(
            worst ->
                add(
                    "Many tiny messages",
                    worst,
                    lines.stream().mapToLong(cost).sum(),
                    "%s is called %,d times, with %d bytes a message on average.",
                    worst.site,
                    worst.calls.count,
                    worst.transfers.sum / worst.transfers.count));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void add(String cause, LineTotals line, long nanos, String format, Object... values) {
    if (nanos >= LEAST_SHARE * total) {
      CallSite site = line.site;
      String text =
          String.format(Locale.ROOT, format, values)
              + " That costs "
              + percent(nanos, total)
              + " of the ranks' time.";
      String source = site.text().isEmpty() ? "" : site.place() + ": " + site.text();
      findings.add(new Finding(cause, text, source, nanos));
    }
  }

  private static String percent(long part, long whole) {
    return Math.min(100, Math.round(100.0 * part / Math.max(1, whole))) + "%";
  }

  private static String duration(long nanos) {
    return nanos >= 1_000_000_000
        ? String.format(Locale.ROOT, "%.2f s", nanos / 1e9)
        : String.format(Locale.ROOT, "%.3g ms", nanos / 1e6);
  }
}
