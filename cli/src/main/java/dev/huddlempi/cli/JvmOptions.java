package dev.huddlempi.cli;

import dev.huddlempi.launcher.JavaCommand;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The options of {@code java} on Huddle's command line. */
final class JvmOptions {
  /**
   * How those without a separate value begin. A mistyped option is better refused once than by
   * every rank.
   */
  private static final List<String> PREFIXES =
      List.of(
          "-D",
          "-X",
          "-agent",
          "-client",
          "-da",
          "-disable",
          "-dsa",
          "-ea",
          "-enable",
          "-esa",
          "-javaagent",
          "-server",
          "-showversion",
          "-verbose",
          "--enable-",
          "--finalization",
          "--illegal-",
          "--show-",
          "--sun-misc-");

  private static final List<String> ALSO_FOR_COMPILER =
      List.of("--add-exports=", "--add-modules=", "--module-path=");

  private JvmOptions() {}

  static void declare(CommandSpec spec) {
    for (String name : JavaCommand.OPTIONS_WITH_VALUE) {
      spec.addOption(OptionSpec.builder(name).type(String[].class).hidden(true).build());
    }
  }

  /** The JVM options on a parsed command line, each as one word. */
  static List<String> of(ParseResult parsed) {
    List<String> options = new ArrayList<>();
    for (String option : parsed.unmatched()) {
      if (!startsWithAny(option, PREFIXES)) {
        throw new ParameterException(
            parsed.commandSpec().commandLine(), "Unknown option: '" + option + "'");
      }
      options.add(option);
    }
    for (String name : JavaCommand.OPTIONS_WITH_VALUE) {
      for (String value : parsed.matchedOptionValue(name, new String[0])) {
        options.add(name + "=" + value);
      }
    }
    return options;
  }

  /** What the compiler must be told for a source file to run with these options. */
  static List<String> forCompiler(List<String> jvmOptions) {
    List<String> options = new ArrayList<>();
    for (String option : jvmOptions) {
      if (option.equals("--enable-preview")) {
        options.addAll(List.of(option, "--source", Integer.toString(Runtime.version().feature())));
      } else if (startsWithAny(option, ALSO_FOR_COMPILER)) {
        options.add(option);
      }
    }
    return options;
  }

  private static boolean startsWithAny(String option, List<String> prefixes) {
    for (String prefix : prefixes) {
      if (option.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
