package dev.huddlempi.trace.tool;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.Encodings;
import dev.huddlempi.trace.format.JobEnd;
import dev.huddlempi.trace.format.Journal;
import dev.huddlempi.trace.tool.ProfileTables.Table;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** {@code huddle trace summary}: what cost the most, and then the tables of the profile. */
final class Summary {
  private Summary() {}

  static void write(Journal journal, OutputStream stream) throws IOException, LaunchException {
    Profile profile = Profile.of(journal);
    JobEnd ending = profile.run.ending();
    List<String> lines = new ArrayList<>();
    lines.add(
        String.format(
            Locale.ROOT,
            "%s on %d rank%s: %d calls, %s",
            journal.program(),
            journal.ranks(),
            journal.ranks() == 1 ? "" : "s",
            profile.sumOfRanks(rank -> rank.calls),
            ending == null ? "no end" : "exit status " + ending.status()));
    TracedRun.Failure failure = profile.run.failure();
    if (failure != null) {
      lines.add("Rank " + failure.rank() + " failed first, and that ended the job:");
      failure.report().lines().forEach(line -> lines.add("  " + line));
    }
    if (ending != null) {
      ending.report().lines().forEach(lines::add);
    }
    for (Diagnosis.Finding finding : Diagnosis.of(profile)) {
      lines.add(finding.cause() + ": " + finding.text());
      if (!finding.source().isEmpty()) {
        lines.add("    " + finding.source());
      }
    }
    ProfileTables tables = new ProfileTables(profile);
    Stream.concat(tables.times().stream(), tables.traffic().stream())
        .forEach(table -> format(table, lines));
    PrintWriter out = new PrintWriter(stream, false, Encodings.of(Encodings.STDOUT));
    // A journal may come from anywhere, and a terminal would obey control characters in it.
    lines.forEach(line -> out.println(line.replaceAll("\\p{Cc}", " ")));
    out.flush();
  }

  private static void format(Table table, List<String> lines) {
    lines.add("");
    lines.add(table.title());
    List<List<String>> rows = new ArrayList<>(table.rows());
    rows.add(0, table.columns());
    int[] widths = new int[table.numbers()];
    for (List<String> row : rows) {
      Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
    }
    for (List<String> row : rows) {
      StringBuilder text = new StringBuilder();
      for (int column = 0; column < row.size(); column++) {
        String cell = row.get(column);
        int padding = column < widths.length ? widths[column] - cell.length() : 0;
        text.append(" ".repeat(2 + padding)).append(cell);
      }
      lines.add(text.toString().stripTrailing());
    }
  }
}
