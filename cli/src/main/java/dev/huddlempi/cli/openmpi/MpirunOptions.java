package dev.huddlempi.cli.openmpi;

import dev.huddlempi.cli.options.JobOptions;
import dev.huddlempi.cli.options.Options;
import dev.huddlempi.launcher.LaunchException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The flags and the command of one of the programs on {@code mpirun}'s command line. */
record MpirunOptions(ParseResult parsed) {
  // The options that have no effect on one machine. They take no value, one and two.
  private static final String IGNORED_FLAGS =
      "oversubscribe nooversubscribe allow-run-as-root use-hwthread-cpus report-bindings"
          + " display-map display-allocation bind-to-core bind-to-socket bind-to-none bycore"
          + " bynode byslot enable-mpirun-prefix-by-default noprefix quiet q verbose v";
  private static final String IGNORED_SETTINGS =
      "bind-to rank-by cpu-set cpu-list cpus-per-proc cpus-per-rank prefix display";
  private static final String IGNORED_PAIRS = "mca gmca omca pmixmca prtemca";

  static MpirunOptions parse(List<String> words) {
    CommandSpec spec = CommandSpec.create().name("mpirun");
    add(
        spec,
        "np n c N npernode",
        int.class,
        "N",
        "The number of ranks. Default: the hosts' slots, or one per processor.");
    add(spec, "x", String[].class, "NAME[=VALUE]", "Set a variable for the ranks.");
    add(spec, "wdir wd", Path.class, "DIR", "The directory to run in.");
    add(spec, "host H", String[].class, "LIST", "Hosts, which must all be this one.");
    add(spec, "hostfile machinefile", String[].class, "FILE", "The same, from a file.");
    add(spec, "map-by", String[].class, "POLICY", "With ppr:N:node, the number of ranks.");
    add(spec, "stdin", String[].class, "RANK", "Who reads the input: a rank, all or none.");
    add(spec, "output-filename", String[].class, "DIR", "Copy each rank's output to files here.");
    add(spec, "output", String[].class, "LIST", "Open MPI 5's form of the output flags.");
    add(spec, "timestamp-output", boolean.class, "", "Start each line of output with the time.");
    add(
        spec,
        "merge-stderr-to-stdout",
        boolean.class,
        "",
        "Send standard error to standard output.");
    JobOptions.declare(spec);
    spec.addOption(option(IGNORED_FLAGS, boolean.class, "VALUE").hidden(true).build());
    spec.addOption(option(IGNORED_SETTINGS, String[].class, "VALUE").hidden(true).build());
    spec.addOption(option(IGNORED_PAIRS, String[].class, "VALUE").arity("2").hidden(true).build());
    Options.addHelp(spec);
    Options.addVersion(spec);
    Options.addProgram(spec);
    spec.parser().stopAtPositional(true).expandAtFiles(false);
    spec.usageMessage()
        .customSynopsis("mpirun [flags] java [JVM options] Main [arguments] [: [flags] java ...]")
        .description("Run programs as one job, with the flags of Open MPI's mpirun.")
        .footer("%nFlags that mean nothing here, such as --oversubscribe and --mca, are ignored.");
    return new MpirunOptions(new CommandLine(spec).parseArgs(words.toArray(new String[0])));
  }

  private static void add(
      CommandSpec spec, String names, Class<?> type, String label, String text) {
    spec.addOption(option(names, type, label).description(text).build());
  }

  /** Open MPI accepts every name with one dash or with two. */
  private static OptionSpec.Builder option(String names, Class<?> type, String label) {
    List<String> spellings = new ArrayList<>();
    for (String name : names.split(" ", -1)) {
      spellings.addAll(List.of("-" + name, "--" + name));
    }
    return OptionSpec.builder(spellings.toArray(new String[0])).type(type).paramLabel(label);
  }

  List<String> command() {
    return Options.programWords(parsed);
  }

  /** The number of ranks, if any flag gives one. Refuses hosts other than this machine. */
  OptionalInt ranks() throws LaunchException {
    OptionalInt slots = OptionalInt.empty();
    for (String file : values("-hostfile")) {
      slots = HostList.slotsInFile(Path.of(file));
    }
    if (parsed.hasMatchedOption("-host")) {
      slots = HostList.slotsInList(String.join(",", values("-host")));
    }
    for (String policy : values("-map-by")) {
      if (policy.toLowerCase(Locale.ROOT).startsWith("ppr")) {
        slots = OptionalInt.of(ranksByPattern(policy));
      }
    }
    return parsed.hasMatchedOption("-np")
        ? OptionalInt.of(parsed.matchedOptionValue("-np", 0))
        : slots;
  }

  /** The ranks of {@code ppr:N:resource}. The machine counts as one node with one socket. */
  private int ranksByPattern(String policy) {
    String[] words = policy.toLowerCase(Locale.ROOT).split(":", -1);
    if (words.length < 3 || !words[1].matches("\\d{1,4}")) {
      throw usageError("--map-by " + policy + " must have the form ppr:N:node");
    }
    boolean perCore = List.of("core", "hwthread", "l1cache", "l2cache").contains(words[2]);
    return Integer.parseInt(words[1]) * (perCore ? Runtime.getRuntime().availableProcessors() : 1);
  }

  /** The variables of {@code -x}. One without a value needs nothing, as ranks inherit them all. */
  Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    for (String setting : values("-x")) {
      int equals = setting.indexOf('=');
      if (equals == 0) {
        throw usageError("-x " + setting + " names no variable");
      }
      if (equals > 0) {
        variables.put(setting.substring(0, equals), setting.substring(equals + 1));
      }
    }
    return variables;
  }

  ParameterException usageError(String problem) {
    return Options.usageError(parsed, problem);
  }

  List<String> values(String option) {
    return Options.values(parsed, option);
  }
}
