package dev.huddlempi.cli;

import dev.huddlempi.cli.options.Options;
import java.io.File;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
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

  private MpjrunCommand() {}

  static CommandSpec spec() {
    CommandSpec spec = CommandSpec.create();
    Options.add(spec, "-np", int.class, "N", "The number of ranks. Default: one per processor.");
    Options.add(
        spec,
        "-cp -classpath",
        String[].class,
        "PATH",
        "Where to look for classes, besides the working directory.");
    Options.addFlag(spec, "-jar", "The program is a jar with a Main-Class.");
    Options.add(spec, "-wdir", String.class, "DIR", "The ranks' working directory.");
    Options.add(
        spec,
        "-dev",
        Device.class,
        "NAME",
        "multicore, niodev, hybdev, mxdev or native: all the same here.");
    for (String name : CLUSTER_SETTINGS) {
      Options.addHidden(spec, name, String.class);
    }
    Options.addHidden(spec, "-debug", int.class);
    for (String name : List.of("-src", "-profile", "-yarn")) {
      Options.addHidden(spec, name, boolean.class);
    }
    Options.addProgram(spec);
    // MPJ Express also takes its flags after the program's name, and after "--". No word can hold
    // a NUL, so that delimiter never ends the options.
    spec.parser()
        .unmatchedOptionsArePositionalParams(true)
        .endOfOptionsDelimiter("\0")
        .caseInsensitiveEnumValuesAllowed(true);
    spec.usageMessage()
        .customSynopsis(
            "mpjrun.sh [-np N] [-cp PATH] [-wdir DIR] [--check [--seed N]] [JVM options]",
            "                 [--report FILE] (MainClass | -jar app.jar) [arguments]")
        .description("Run an MPJ Express program, with the flags of its mpjrun.sh.");
    return spec;
  }

  /** The arguments of the {@code huddle} command that starts the same job. */
  static String[] asRun(ParseResult parsed) {
    for (String name : UNSUPPORTED) {
      if (parsed.hasMatchedOption(name)) {
        System.err.println("huddle: " + name + " is not supported; running without it.");
      }
    }
    String directory = parsed.matchedOptionValue("-wdir", ".");
    List<String> run = new ArrayList<>(List.of("run", "--dialect", "mpj", "-wdir", directory));
    run.addAll(List.of("-cp", classPath(directory, Options.values(parsed, "-cp"))));
    if (parsed.hasMatchedOption("-np")) {
      run.addAll(List.of("-np", "" + parsed.matchedOptionValue("-np", 0)));
    }
    if (parsed.hasMatchedOption("-jar")) {
      run.add("-jar");
    }
    run.addAll(Options.programWords(parsed));
    return run.toArray(new String[0]);
  }

  /** MPJ Express searches the working directory, and then the given entries relative to it. */
  private static String classPath(String workingDirectory, List<String> given) {
    List<String> entries = new ArrayList<>(List.of(workingDirectory));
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
