package dev.huddlempi.cli.options;

import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** Builds picocli's model of a command. Annotations would do the same, but slow every start. */
public final class Options {
  private Options() {}

  /** Adds an option without a value. In all these methods, spaces separate an option's names. */
  public static void addFlag(CommandSpec spec, String names, String description) {
    spec.addOption(named(names).description(description).build());
  }

  public static void add(
      CommandSpec spec, String names, Class<?> type, String label, String description) {
    spec.addOption(named(names).type(type).paramLabel(label).description(description).build());
  }

  /** Adds an option that the help does not show. */
  public static void addHidden(CommandSpec spec, String names, Class<?> type) {
    spec.addOption(named(names).type(type).hidden(true).build());
  }

  public static CommandSpec addHelp(CommandSpec spec) {
    return spec.addOption(
        named("-h --help").usageHelp(true).description("Show this help.").build());
  }

  public static void addVersion(CommandSpec spec) {
    spec.addOption(named("--version").versionHelp(true).description("Show the version.").build());
    spec.version("huddle " + Options.class.getPackage().getImplementationVersion());
  }

  /** Has a command take a program and its arguments, and lets later options override earlier. */
  public static void addProgram(CommandSpec spec) {
    spec.addPositional(
        PositionalParamSpec.builder()
            .type(String[].class)
            .index("0..*")
            .arity("1..*")
            .required(true)
            .paramLabel("PROGRAM")
            .hidden(true)
            .build());
    spec.parser().posixClusteredShortOptionsAllowed(false).overwrittenOptionsAllowed(true);
  }

  /** The program and its arguments, as they were typed. */
  public static List<String> programWords(ParseResult parsed) {
    return parsed.matchedPositional(0).originalStringValues();
  }

  /** All values of an option that may be repeated. */
  public static List<String> values(ParseResult parsed, String name) {
    return List.of(parsed.matchedOptionValue(name, new String[0]));
  }

  public static ParameterException usageError(ParseResult parsed, String problem) {
    return new ParameterException(parsed.commandSpec().commandLine(), problem);
  }

  private static OptionSpec.Builder named(String names) {
    return OptionSpec.builder(names.split(" ", -1));
  }
}
