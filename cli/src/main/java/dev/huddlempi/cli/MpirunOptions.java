package dev.huddlempi.cli;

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
  // What means nothing on one machine, or is so anyway, by the number of values that it takes.
  private static final String IGNORED_FLAGS =
      "oversubscribe nooversubscribe allow-run-as-root use-hwthread-cpus report-bindings"
          + " display-map display-allocation bind-to-core bind-to-socket bind-to-none bycore"
          + " bynode byslot enable-mpirun-prefix-by-default noprefix quiet q verbose v";
  private static final String IGNORED_SETTINGS =
      "bind-to rank-by cpu-set cpu-list cpus-per-proc cpus-per-rank prefix display";
  private static final String IGNORED_PAIRS = "mca gmca omca pmixmca prtemca";

  static MpirunOptions parse(List<String> words) {
    CommandSpec spec = CommandSpec.create().name("mpirun");
    spec.addOption(
        option(
                "np n c N npernode",
                "1",
                "N",
                "The number of ranks. Default: the hosts' slots, or one per processor.")
            .type(int.class)
            .build());
    spec.addOption(option("x", "1", "NAME[=VALUE]", "Set a variable for the ranks.").build());
    spec.addOption(option("wdir wd", "1", "DIR", "The directory to run in.").build());
    spec.addOption(option("host H", "1", "LIST", "Hosts, which must all be this one.").build());
    spec.addOption(option("hostfile machinefile", "1", "FILE", "The same, from a file.").build());
    spec.addOption(
        option("map-by", "1", "POLICY", "With ppr:N:node, the number of ranks.").build());
    spec.addOption(
        option("stdin", "1", "RANK", "Who reads the input: a rank, all or none.").build());
    spec.addOption(
        option("output-filename", "1", "DIR", "Copy each rank's output to files here.").build());
    spec.addOption(option("output", "1", "LIST", "Open MPI 5's form of the output flags.").build());
    spec.addOption(flag("timestamp-output", "Start each line of output with the time."));
    spec.addOption(flag("merge-stderr-to-stdout", "Send standard error to standard output."));
    spec.addOption(RunCommand.tagOutputOption());
    spec.addOption(RunCommand.timeoutOption());
    CheckOptions.declare(spec);
    spec.addOption(ignored(IGNORED_FLAGS, "0").type(boolean.class).build());
    spec.addOption(ignored(IGNORED_SETTINGS, "1").build());
    spec.addOption(ignored(IGNORED_PAIRS, "2").build());
    spec.addOption(Main.helpOption());
    Main.addVersion(spec);
    spec.addPositional(ProgramOptions.programWords());
    spec.parser()
        .stopAtPositional(true)
        .expandAtFiles(false)
        .posixClusteredShortOptionsAllowed(false)
        .overwrittenOptionsAllowed(true);
    spec.usageMessage()
        .customSynopsis("mpirun [flags] java [JVM options] Main [arguments] [: [flags] java ...]")
        .description("Run programs as one job, with the flags of Open MPI's mpirun.")
        .footer("%nFlags that mean nothing here, such as --oversubscribe and --mca, are ignored.");
    return new MpirunOptions(new CommandLine(spec).parseArgs(words.toArray(new String[0])));
  }

  private static OptionSpec.Builder option(String names, String arity, String label, String text) {
    // Open MPI takes every name with one dash or two.
    List<String> spellings = new ArrayList<>();
    for (String name : names.split(" ", -1)) {
      spellings.addAll(List.of("-" + name, "--" + name));
    }
    return OptionSpec.builder(spellings.toArray(new String[0]))
        .type(String[].class)
        .arity(arity)
        .paramLabel(label)
        .description(text);
  }

  private static OptionSpec flag(String name, String text) {
    return option(name, "0", "", text).type(boolean.class).build();
  }

  private static OptionSpec.Builder ignored(String names, String arity) {
    return option(names, arity, "VALUE", "").hidden(true);
  }

  List<String> command() {
    return parsed.matchedPositional(0).originalStringValues();
  }

  /** Checks the hosts, too. */
  OptionalInt ranks() throws LaunchException {
    OptionalInt slots = OptionalInt.empty();
    for (String file : values("-hostfile")) {
      Hosts hosts = new Hosts();
      hosts.addFile(Path.of(file));
      slots = hosts.slots();
    }
    if (parsed.hasMatchedOption("-host")) {
      Hosts hosts = new Hosts();
      hosts.addList(String.join(",", values("-host")));
      slots = hosts.slots();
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

  /** The machine counts as one node with one socket. */
  private int ranksByPattern(String policy) {
    String[] words = policy.toLowerCase(Locale.ROOT).split(":", -1);
    if (words.length < 3 || !words[1].matches("\\d{1,4}")) {
      throw mistake("--map-by " + policy + " must have the form ppr:N:node");
    }
    boolean perCore = List.of("core", "hwthread", "l1cache", "l2cache").contains(words[2]);
    return Integer.parseInt(words[1]) * (perCore ? Runtime.getRuntime().availableProcessors() : 1);
  }

  Path directory() throws LaunchException {
    List<String> given = values("-wdir");
    return RunCommand.existingDirectory(
        Path.of(given.isEmpty() ? "" : given.get(given.size() - 1)));
  }

  /** A name without a value asks for nothing, since ranks inherit every variable. */
  Map<String, String> variables() {
    Map<String, String> variables = new HashMap<>();
    for (String setting : values("-x")) {
      int equals = setting.indexOf('=');
      if (equals == 0) {
        throw mistake("-x " + setting + " names no variable");
      }
      if (equals > 0) {
        variables.put(setting.substring(0, equals), setting.substring(equals + 1));
      }
    }
    return variables;
  }

  ParameterException mistake(String problem) {
    return new ParameterException(parsed.commandSpec().commandLine(), problem);
  }

  List<String> values(String option) {
    return List.of(parsed.matchedOptionValue(option, new String[0]));
  }
}
