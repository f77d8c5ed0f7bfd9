package dev.huddlempi.cli.scale;

import dev.huddlempi.trace.format.RunTotals;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The runs of one program at rising sizes, as text and as CSV. */
public final class ScalingTable {
  private final List<ScalingRow> rows = new ArrayList<>();
  private final List<RunTotals> runs = new ArrayList<>();

  public void add(int ranks, RunTotals run) {
    runs.add(run);
    rows.add(ScalingRow.of(ranks, run, rows.isEmpty() ? ranks : rows.get(0).ranks(), runs.get(0)));
  }

  public List<ScalingRow> rows() {
    return rows;
  }

  /** Prints a row as soon as its run has ended, and the heading before the first. */
  public void printLastRow(PrintStream out) {
    if (rows.size() == 1) {
      out.println(
          "ranks     seconds  speed-up  efficiency  imbalance  waiting  transfer  extra work");
    }
    ScalingRow row = rows.get(rows.size() - 1);
    out.printf(
        Locale.ROOT,
        "%5d %11.6f %9.2f %10d%% %9d%% %7d%% %8d%% %10d%%%n",
        row.ranks(),
        row.seconds(),
        row.speedUp(),
        Math.round(100 * row.efficiency()),
        Math.round(100 * row.imbalance()),
        Math.round(100 * row.waiting()),
        Math.round(100 * row.transfer()),
        Math.round(100 * row.extraWork()));
  }

  public void printNotes(PrintStream out, int cores) {
    ScalingRow first = rows.get(0);
    ScalingRow last = rows.get(rows.size() - 1);
    if (!last.growingLine().isEmpty()) {
      out.printf(
          Locale.ROOT,
          "%nThe line that grows most is %s: a rank spends %.6f s more in it at %d ranks than at %d.%n",
          printable(last.growingLine()),
          last.growthSeconds(),
          last.ranks(),
          first.ranks());
    }
    if (first.ranks() > 1) {
      out.printf("%nThe run on %1$s ranks counts as a speed-up of %1$s.%n", first.ranks());
    }
    if (last.ranks() > cores) {
      out.printf(
          "%nAbove %1$s, the ranks outnumber this machine's cores, so those times mean little."
              + " Add --simulate to give each rank a core of its own.%n",
          cores);
    }
  }

  public String csv() {
    StringBuilder text =
        new StringBuilder(
            "ranks,seconds,speedup,efficiency,imbalance,waiting,transfer,extra_work,growing_line\r\n");
    for (ScalingRow row : rows) {
      text.append(
          String.format(
              Locale.ROOT,
              "%d,%.9f,%.4f,%.4f,%.4f,%.4f,%.4f,%.4f,\"%s\"\r\n",
              row.ranks(),
              row.seconds(),
              row.speedUp(),
              row.efficiency(),
              row.imbalance(),
              row.waiting(),
              row.transfer(),
              row.extraWork(),
              // The cell begins with the name of an MPI call, so no spreadsheet takes it for a
              // formula.
              printable(row.growingLine()).replace("\"", "\"\"")));
    }
    return text.toString();
  }

  /** A terminal would obey control characters, and XML forbids them. */
  static String printable(String text) {
    return text.replaceAll("\\p{Cc}", " ");
  }
}
