package dev.huddlempi.cli;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.Journal;
import dev.huddlempi.trace.ToolJvm;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code huddle trace}: the commands that read a journal. */
final class TraceCommand {
  private static final String OUTPUT = "--output";

  private TraceCommand() {}

  static CommandSpec spec() {
    CommandSpec spec = CommandSpec.create();
    spec.usageMessage()
        .description("Look at a journal of huddle run --trace.")
        .footer(
            "%nExamples:",
            "  huddle run -np 4 --trace run1 examples/Ring.java",
            "  huddle trace summary run1",
            "  huddle trace view run1 -o ring.html");
    spec.addSubcommand(
        "summary", task("Print where the time went, and who sent how much to whom."));
    spec.addSubcommand(
        "view", task("Write a timeline as one HTML page.").addOption(output(Journal.PAGE_FILE)));
    spec.addSubcommand(
        "export",
        task("Write Chrome trace-event JSON, for Perfetto.")
            .addOption(output(Journal.EXPORT_FILE)));
    return spec;
  }

  private static CommandSpec task(String description) {
    CommandSpec spec = CommandSpec.create().addOption(Main.helpOption());
    spec.usageMessage().description(description);
    return spec.addPositional(
        PositionalParamSpec.builder()
            .type(Path.class)
            .index("0")
            .arity("1")
            .required(true)
            .paramLabel("DIR")
            .description("The journal.")
            .build());
  }

  private static OptionSpec output(String usual) {
    return OptionSpec.builder("-o", OUTPUT)
        .type(Path.class)
        .paramLabel("FILE")
        .description("The file, or - for standard output. Default: " + usual + " in DIR.")
        .build();
  }

  static int execute(ParseResult parsed) throws LaunchException, InterruptedException {
    if (!parsed.hasSubcommand()) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(), "trace needs one of summary, view and export");
    }
    ParseResult task = parsed.subcommand();
    String name = task.commandSpec().name();
    Path directory = task.matchedPositionalValue(0, Path.of(""));
    Path file =
        task.matchedOptionValue(
            OUTPUT,
            directory.resolve(name.equals("view") ? Journal.PAGE_FILE : Journal.EXPORT_FILE));
    try {
      Process tool =
          ToolJvm.command(Dialect.LIB, name, directory.toString(), file.toString())
              .inheritIO()
              .start();
      Runtime.getRuntime().addShutdownHook(new Thread(tool::destroy));
      return tool.waitFor();
    } catch (IOException e) {
      throw new LaunchException("cannot read the journal", e);
    }
  }
}
