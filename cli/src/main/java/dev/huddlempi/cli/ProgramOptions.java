package dev.huddlempi.cli;

import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.program.Application;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.JavaCommand;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** The options that name a program, its class path and its JVM's options, as {@code java} does. */
final class ProgramOptions {
  /**
   * Matches the JVM options that are one word. Any other unknown option is refused here, once, and
   * not by the JVM of every rank.
   */
  private static final String JVM_OPTION =
      "(?s)-(D|X|agent|client|da|disable|dsa|ea|enable|esa|javaagent|server|showversion|verbose).*"
          + "|--(enable-|finalization|illegal-|show-|sun-misc-).*";

  private ProgramOptions() {}

  static CommandSpec spec() {
    CommandSpec spec = CommandSpec.create();
    Options.add(
        spec,
        String.join(" ", JavaCommand.CLASS_PATH_OPTIONS),
        String.class,
        "PATH",
        "The program's class path. Default: CLASSPATH, or the current directory.");
    Options.addFlag(spec, "-jar", "The program is a jar with a Main-Class.");
    Options.add(
        spec,
        "--dialect",
        Dialect.class,
        "NAME",
        "The API that the program uses: huddle, openmpi or mpj. Default: found out.");
    for (String name : JavaCommand.OPTIONS_WITH_VALUE) {
      Options.addHidden(spec, name, String[].class);
    }
    Options.addProgram(spec);
    spec.parser()
        .stopAtPositional(true)
        .unmatchedArgumentsAllowed(true)
        .caseInsensitiveEnumValuesAllowed(true);
    return spec;
  }

  static JavaCommand command(ParseResult parsed) {
    List<String> words = Options.programWords(parsed);
    return new JavaCommand(
        jvmOptions(parsed),
        Optional.ofNullable(parsed.matchedOptionValue("-cp", null)),
        JavaCommand.Form.of(words.get(0), parsed.hasMatchedOption("-jar")),
        words.get(0),
        words.subList(1, words.size()));
  }

  static Application locate(ParseResult parsed, JavaCommand command) throws LaunchException {
    Optional<Dialect> chosen = Optional.ofNullable(parsed.matchedOptionValue("--dialect", null));
    return Application.locate(command, Path.of(""), System.getenv(), chosen);
  }

  /** The JVM options on a command line, each as one word. */
  private static List<String> jvmOptions(ParseResult parsed) {
    List<String> options = new ArrayList<>(parsed.unmatched());
    for (String option : options) {
      if (!option.matches(JVM_OPTION)) {
        throw Options.usageError(parsed, "Unknown option: '" + option + "'");
      }
    }
    for (String name : JavaCommand.OPTIONS_WITH_VALUE) {
      for (String value : Options.values(parsed, name)) {
        options.add(name + "=" + value);
      }
    }
    return options;
  }
}
