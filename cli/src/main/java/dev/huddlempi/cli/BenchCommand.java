package dev.huddlempi.cli;

import dev.huddlempi.cli.bench.Benchmark;
import dev.huddlempi.cli.bench.Case;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code huddle bench}: another spelling of {@code huddle run}, for the built-in benchmark. */
final class BenchCommand {
  private static final String RANKS = "-np";
  private static final String CASES = "--cases";
  private static final String TSV = "--tsv";

  private BenchCommand() {}

  static CommandSpec spec() {
    CommandSpec spec = CommandSpec.create();
    spec.addOption(
        OptionSpec.builder(RANKS, "-n", "--np")
            .type(int.class)
            .paramLabel("N")
            .description("The number of ranks, which must be even. Default: 2.")
            .build());
    spec.addOption(
        OptionSpec.builder(CASES)
            .type(Case[].class)
            .splitRegex("\\s*,\\s*")
            .paramLabel("NAME")
            .description("What to measure, of: ${COMPLETION-CANDIDATES}. Default: all.")
            .build());
    spec.addOption(
        OptionSpec.builder(TSV)
            .description("Print only names and times, with a tab between.")
            .build());
    spec.parser().posixClusteredShortOptionsAllowed(false).caseInsensitiveEnumValuesAllowed(true);
    spec.usageMessage()
        .description("Measure latency, bandwidth and collective times on this machine.")
        .footer(
            "%nExamples:", "  huddle bench", "  huddle bench -np 8 --cases barrier,allreduce-8B");
    return spec;
  }

  static String[] asRun(ParseResult parsed) {
    int ranks = parsed.matchedOptionValue(RANKS, 2);
    RunCommand.checkRanks(ranks, parsed);
    if (ranks % 2 != 0) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(),
          RANKS + " " + ranks + ": the ranks work in pairs, so give an even number");
    }
    Benchmark.Form form = parsed.hasMatchedOption(TSV) ? Benchmark.Form.TSV : Benchmark.Form.TABLE;
    List<String> words = new ArrayList<>(List.of("run", RANKS, "" + ranks, "--dialect", "huddle"));
    // By name: this JVM lacks the API, and so cannot link the class.
    words.addAll(
        List.of(
            "-cp",
            Dialect.CLI_JAR.toString(),
            Case.class.getPackageName() + ".Benchmark",
            form.name()));
    for (Case what : parsed.matchedOptionValue(CASES, Case.values())) {
      words.add(what.name());
    }
    return words.toArray(new String[0]);
  }
}
