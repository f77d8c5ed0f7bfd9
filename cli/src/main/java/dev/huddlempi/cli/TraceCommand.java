package dev.huddlempi.cli;

import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.trace.ToolJvm;
import dev.huddlempi.trace.format.Journal;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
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
    addTask(spec, "summary", "Print where the time went, and who sent how much to whom.");
    addOutput(addTask(spec, "view", "Write a timeline as one HTML page."), Journal.PAGE_FILE);
    addOutput(
        addTask(spec, "export", "Write Chrome trace-event JSON, for Perfetto."),
        Journal.EXPORT_FILE);
    return spec;
  }

  private static CommandSpec addTask(CommandSpec trace, String name, String description) {
    CommandSpec spec = Options.addHelp(CommandSpec.create());
    trace.addSubcommand(name, spec);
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

  private static void addOutput(CommandSpec task, String defaultFile) {
    String description = "The file, or - for standard output. Default: " + defaultFile + " in DIR.";
    Options.add(task, "-o " + OUTPUT, Path.class, "FILE", description);
  }

  static int execute(ParseResult parsed) throws LaunchException, InterruptedException {
    if (!parsed.hasSubcommand()) {
      throw Options.usageError(parsed, "trace needs one of summary, view and export");
    }
    ParseResult task = parsed.subcommand();
    String name = task.commandSpec().name();
    Path directory = task.matchedPositionalValue(0, Path.of(""));
    Path file =
        task.matchedOptionValue(
            OUTPUT,
            directory.resolve(name.equals("view") ? Journal.PAGE_FILE : Journal.EXPORT_FILE));
    try {
      Process tool = ToolJvm.command(Dialect.LIB, name, directory, file).inheritIO().start();
      Runtime.getRuntime().addShutdownHook(new Thread(tool::destroy));
      return tool.waitFor();
    } catch (IOException e) {
      throw new LaunchException("cannot read the journal", e);
    }
  }
}
