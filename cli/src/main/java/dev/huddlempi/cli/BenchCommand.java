package dev.huddlempi.cli;

import dev.huddlempi.cli.bench.BenchmarkCase;
import dev.huddlempi.cli.options.JobOptions;
import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.program.Dialect;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** {@code huddle bench}: rewrites its command line as a {@code huddle run} of the benchmark. */
final class BenchCommand {
  private static final String RANKS = "-np";
  private static final String CASES = "--cases";
  private static final String TSV = "--tsv";

  private BenchCommand() {}

  static CommandSpec spec() {
    CommandSpec spec = CommandSpec.create();
    Options.add(
        spec,
        RANKS + " -n --np",
        int.class,
        "N",
        "The number of ranks, which must be even. Default: 2.");
    spec.addOption(
        OptionSpec.builder(CASES)
            .type(BenchmarkCase[].class)
            .splitRegex("\\s*,\\s*")
            .paramLabel("NAME")
            .description("What to measure, of: ${COMPLETION-CANDIDATES}. Default: all.")
            .build());
    Options.addFlag(spec, TSV, "Print only names and times, with a tab between.");
    spec.parser().posixClusteredShortOptionsAllowed(false).caseInsensitiveEnumValuesAllowed(true);
    spec.usageMessage()
        .description("Measure latency, bandwidth and collective times on this machine.")
        .footer(
            "%nExamples:", "  huddle bench", "  huddle bench -np 8 --cases barrier,allreduce-8B");
    return spec;
  }

  static String[] asRun(ParseResult parsed) {
    int ranks = parsed.matchedOptionValue(RANKS, 2);
    JobOptions.checkRanks(ranks, parsed);
    if (ranks % 2 != 0) {
      throw Options.usageError(
          parsed, RANKS + " " + ranks + ": the ranks work in pairs, so give an even number");
    }
    List<String> words = new ArrayList<>(List.of("run", RANKS, "" + ranks, "--dialect", "huddle"));
    // The class is named in a string because it uses the API, which this JVM's class path lacks.
    words.addAll(List.of("-cp", Dialect.CLI_JAR.toString(), "dev.huddlempi.cli.bench.Benchmark"));
    words.add(parsed.hasMatchedOption(TSV) ? "tsv" : "table");
    for (BenchmarkCase benchmark : parsed.matchedOptionValue(CASES, BenchmarkCase.values())) {
      words.add(benchmark.name());
    }
    return words.toArray(new String[0]);
  }
}
