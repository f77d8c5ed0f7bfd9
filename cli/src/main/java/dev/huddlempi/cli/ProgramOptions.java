package dev.huddlempi.cli;

import dev.huddlempi.launcher.JavaCommand;
import dev.huddlempi.launcher.LaunchException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParseResult;

/**
 * The words that name a program, its class path and its JVM's options, as {@code java} takes them.
 */
final class ProgramOptions {
  private final OptionSpec classPath =
      OptionSpec.builder(JavaCommand.CLASS_PATH_OPTIONS.toArray(new String[0]))
          .type(String.class)
          .paramLabel("PATH")
          .description("The program's class path. Default: CLASSPATH, or the current directory.")
          .build();
  private final OptionSpec jar =
      OptionSpec.builder("-jar").description("The program is a jar with a Main-Class.").build();
  private final OptionSpec dialect =
      OptionSpec.builder("--dialect")
          .type(Dialect.class)
          .paramLabel("NAME")
          .description("The API that the program uses: huddle, openmpi or mpj. Default: found out.")
          .build();
  private final PositionalParamSpec words = programWords();

  static PositionalParamSpec programWords() {
    return PositionalParamSpec.builder()
        .type(String[].class)
        .arity("1..*")
        .required(true)
        .paramLabel("PROGRAM")
        .hidden(true)
        .build();
  }

  CommandSpec spec() {
    CommandSpec spec = CommandSpec.create().addOption(classPath).addOption(jar).addOption(dialect);
    JvmOptions.declare(spec);
    spec.addPositional(words);
    spec.parser()
        .stopAtPositional(true)
        .unmatchedArgumentsAllowed(true)
        .posixClusteredShortOptionsAllowed(false)
        .overwrittenOptionsAllowed(true)
        .caseInsensitiveEnumValuesAllowed(true);
    return spec;
  }

  JavaCommand command(ParseResult parsed) {
    List<String> all = words.originalStringValues();
    return new JavaCommand(
        JvmOptions.of(parsed),
        Optional.ofNullable(classPath.getValue()),
        JavaCommand.Form.of(all.get(0), parsed.hasMatchedOption(jar)),
        all.get(0),
        all.subList(1, all.size()));
  }

  Application locate(JavaCommand command) throws LaunchException {
    return Application.locate(
        command, Path.of(""), System.getenv(), Optional.ofNullable(dialect.getValue()));
  }
}
