package dev.huddlempi.cli;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/** {@code huddle mpjrun}: rewrites MPJ Express's command line as one for {@code huddle run}. */
final class MpjrunCommand {
  private static final List<String> CLUSTER_SETTINGS =
      List.of("-psl", "-machinesfile", "-dport", "-mxboardnum");
  private static final List<String> UNSUPPORTED = List.of("-debug", "-profile", "-yarn");

  private enum Device {
    MULTICORE,
    NIODEV,
    HYBDEV,
    MXDEV,
    NATIVE
  }

  private final OptionSpec ranks =
      OptionSpec.builder("-np")
          .type(int.class)
          .paramLabel("N")
          .description("The number of ranks. Default: one per processor.")
          .build();
  private final OptionSpec classPath =
      OptionSpec.builder("-cp", "-classpath")
          .type(String[].class)
          .paramLabel("PATH")
          .description("Where to look for classes, besides the working directory.")
          .build();
  private final OptionSpec jar =
      OptionSpec.builder("-jar").description("The program is a jar with a Main-Class.").build();
  private final OptionSpec directory =
      OptionSpec.builder("-wdir")
          .type(String.class)
          .paramLabel("DIR")
          .description("The ranks' working directory.")
          .build();
  private final PositionalParamSpec words =
      PositionalParamSpec.builder()
          .type(String[].class)
          .index("0..*")
          .arity("1..*")
          .required(true)
          .paramLabel("PROGRAM")
          .hidden(true)
          .build();

  CommandSpec spec() {
    CommandSpec spec = CommandSpec.create();
    spec.addOption(ranks).addOption(classPath).addOption(jar).addOption(directory);
    spec.addOption(
        OptionSpec.builder("-dev")
            .type(Device.class)
            .paramLabel("NAME")
            .description("multicore, niodev, hybdev, mxdev or native: all the same here.")
            .build());
    for (String name : CLUSTER_SETTINGS) {
      spec.addOption(OptionSpec.builder(name).type(String.class).hidden(true).build());
    }
    spec.addOption(OptionSpec.builder("-debug").type(int.class).hidden(true).build());
    for (String name : List.of("-src", "-profile", "-yarn")) {
      spec.addOption(OptionSpec.builder(name).hidden(true).build());
    }
    spec.addPositional(words);
    // The original finds its flags anywhere, and no word ends the search: none can hold a NUL.
    spec.parser()
        .unmatchedOptionsArePositionalParams(true)
        .endOfOptionsDelimiter("\0")
        .posixClusteredShortOptionsAllowed(false)
        .overwrittenOptionsAllowed(true)
        .caseInsensitiveEnumValuesAllowed(true);
    spec.usageMessage()
        .customSynopsis(
            "mpjrun.sh [-np N] [-cp PATH] [-wdir DIR] [--check [--seed N]] [JVM options]",
            "                 (MainClass | -jar app.jar) [arguments]")
        .description("Run an MPJ Express program, with the flags of its mpjrun.sh.");
    return spec;
  }

  /** The words of the same job for {@code huddle}. */
  String[] asRun(ParseResult parsed) {
    for (String name : UNSUPPORTED) {
      if (parsed.hasMatchedOption(name)) {
        System.err.println("huddle: " + name + " is not supported; running without it.");
      }
    }
    String workingDirectory = parsed.hasMatchedOption(directory) ? last(directory) : ".";
    List<String> run =
        new ArrayList<>(
            List.of(
                "run",
                "--dialect",
                "mpj",
                "-wdir",
                workingDirectory,
                "-cp",
                searchPath(workingDirectory)));
    if (parsed.hasMatchedOption(ranks)) {
      run.addAll(List.of("-np", last(ranks)));
    }
    if (parsed.hasMatchedOption(jar)) {
      run.add("-jar");
    }
    run.addAll(words.originalStringValues());
    return run.toArray(new String[0]);
  }

  private static String last(OptionSpec option) {
    List<String> values = option.originalStringValues();
    return values.get(values.size() - 1);
  }

  /** The working directory, then the given entries, which are relative to it. */
  private String searchPath(String workingDirectory) {
    List<String> entries = new ArrayList<>(List.of(workingDirectory));
    List<String> given = classPath.originalStringValues();
    String joined =
        given.isEmpty()
            ? System.getenv().getOrDefault("CLASSPATH", "")
            : String.join(File.pathSeparator, given);
    for (String entry : joined.split(File.pathSeparator, -1)) {
      if (!entry.isEmpty()) {
        entries.add(
            new File(entry).isAbsolute() ? entry : new File(workingDirectory, entry).getPath());
      }
    }
    return String.join(File.pathSeparator, entries);
  }
}
