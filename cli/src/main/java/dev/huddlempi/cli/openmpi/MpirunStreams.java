package dev.huddlempi.cli.openmpi;

import dev.huddlempi.cli.options.JobOptions;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.output.OutputFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Reads {@code mpirun}'s flags for the ranks' input and output, which hold for the whole job. */
final class MpirunStreams {
  private int stdinRank;
  private boolean tagged;
  private boolean timestamps;
  private boolean merged;
  private boolean filesOnly;
  private String stdoutFile = "";
  private String stderrFile = "";

  private MpirunStreams() {}

  static JobStreams of(List<MpirunOptions> parts, int size) {
    MpirunStreams streams = new MpirunStreams();
    for (MpirunOptions part : parts) {
      streams.add(part, size);
    }
    return JobStreams.inherited(
        streams.stdinRank,
        new OutputFormat(
            streams.tagged ? OutputFormat.TAGGED.tag() : "",
            streams.timestamps,
            streams.merged,
            streams.stdoutFile,
            streams.stderrFile,
            streams.filesOnly));
  }

  private void add(MpirunOptions part, int size) {
    for (String value : part.values("-stdin")) {
      stdinRank = stdinRank(value, size, part);
    }
    tagged |= part.parsed().hasMatchedOption(JobOptions.TAG_OUTPUT);
    timestamps |= part.parsed().hasMatchedOption("-timestamp-output");
    merged |= part.parsed().hasMatchedOption("-merge-stderr-to-stdout");
    // Open MPI 4's --output-filename is the same as Open MPI 5's --output dir=.
    List<String> directives = new ArrayList<>();
    for (String value : part.values("-output-filename")) {
      directives.add("dir=" + value);
    }
    for (String value : part.values("-output")) {
      directives.addAll(List.of(value.split(",", -1)));
    }
    for (String directive : directives) {
      for (String piece : directive.split("(?i):(?=(no)?copy(:|$)|raw(:|$))", -1)) {
        apply(piece, part);
      }
    }
  }

  private void apply(String directive, MpirunOptions part) {
    String[] words = directive.split("=", 2);
    String path = words.length == 2 ? words[1].replace("%", "%%") : "";
    switch (words[0].toLowerCase(Locale.ROOT) + (path.isEmpty() ? "" : "=")) {
      case "tag", "tag-detailed", "tag-fullname", "rank" -> tagged = true;
      case "timestamp" -> timestamps = true;
      case "merge-stderr-to-stdout", "merge" -> merged = true;
      case "nocopy" -> filesOnly = true;
      case "copy" -> filesOnly = false;
      case "raw" -> {}
      case "dir=", "directory=" -> {
        stdoutFile = path + "/%j/rank.%r/stdout";
        stderrFile = path + "/%j/rank.%r/stderr";
      }
      case "file=", "filename=" -> {
        stdoutFile = path + ".%j.%r.out";
        stderrFile = path + ".%j.%r.err";
      }
      default ->
          throw part.usageError(
              "--output takes tag, timestamp, merge-stderr-to-stdout, dir=DIR or file=NAME, not '"
                  + directive
                  + "'");
    }
  }

  private static int stdinRank(String value, int size, MpirunOptions part) {
    if (value.equalsIgnoreCase("all")) {
      return JobStreams.EVERY_RANK;
    }
    if (value.equalsIgnoreCase("none")) {
      return JobStreams.NO_RANK;
    }
    if (!value.matches("\\d{1,9}") || Integer.parseInt(value) >= size) {
      throw part.usageError(
          "--stdin takes a rank from 0 to " + (size - 1) + ", all or none, not '" + value + "'");
    }
    return Integer.parseInt(value);
  }
}
