package dev.huddlempi.cli;

import dev.huddlempi.cli.archive.ArchiveStore;
import dev.huddlempi.cli.openmpi.MpijavacCommand;
import dev.huddlempi.cli.openmpi.MpirunCommand;
import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.options.ReportedRun;
import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.platform.OperatingSystem;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The {@code huddle} command: chooses a subcommand, and turns its errors into exit statuses. */
public final class Main {

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    // No option has an SQL or time type, and picocli takes tens of milliseconds to load those.
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    OperatingSystem.quoteArgumentsOfProcesses();
    if (System.getProperty(JobProperties.SCRIPT) != null) {
      // The many ranks of a cluster's job would all make the archives at once.
      ArchiveStore.use(args.length == 0 || !args[0].equals("rank"));
    }
    System.exit(run(args));
  }

  private static int run(String[] args) throws InterruptedException {
    List<String> rest = List.of(args).subList(Math.min(1, args.length), args.length);
    try {
      // Open MPI's commands have their own syntax, and so their own parsers.
      return switch (args.length == 0 ? "" : args[0]) {
        case "mpirun" -> MpirunCommand.execute(rest);
        case "mpijavac" -> MpijavacCommand.execute(rest);
        default -> runSubcommand(args);
      };
    } catch (ParameterException e) {
      System.err.println("huddle: " + e.getMessage());
      System.err.println(
          "Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return ExitStatus.USAGE;
    } catch (LaunchException e) {
      System.err.println("huddle: " + e.getMessage());
      return ExitStatus.FAILURE;
    }
  }

  private static int runSubcommand(String[] args) throws LaunchException, InterruptedException {
    CommandSpec huddle = Options.addHelp(CommandSpec.create().name("huddle"));
    huddle.usageMessage().description("MPI for one machine, in pure Java.");
    huddle.parser().expandAtFiles(false);
    huddle
        .usageMessage()
        .footer(
            "%nOpen MPI's commands are here too: mpirun, mpiexec and mpijavac.",
            "%nExamples:",
            "  huddle run -np 4 examples/Ring.java",
            "  huddle run -np 4 --check -cp target/classes org.example.Heat",
            "  huddle trace view run1",
            "  huddle bench",
            "  source <(huddle completion)");
    Options.addVersion(huddle);
    huddle.addSubcommand("run", Options.addHelp(RunCommand.spec()));
    // Building a subcommand delays the start of a job, so huddle run does without the others.
    if (args.length == 0 || !args[0].equals("run")) {
      huddle.addSubcommand("bench", Options.addHelp(BenchCommand.spec()));
      huddle.addSubcommand("mpjrun", Options.addHelp(MpjrunCommand.spec()));
      huddle.addSubcommand("rank", Options.addHelp(ClusterRankCommand.spec()));
      huddle.addSubcommand("scale", Options.addHelp(ScaleCommand.spec()));
      huddle.addSubcommand("trace", Options.addHelp(TraceCommand.spec()));
      CommandSpec completion = Options.addHelp(CommandSpec.create());
      completion.usageMessage().description("Print a completion script for bash and zsh.");
      huddle.addSubcommand("completion", completion);
    }
    CommandLine commandLine = new CommandLine(huddle);
    ParseResult parsed;
    try {
      parsed = commandLine.parseArgs(args);
    } catch (ParameterException refused) {
      if (args.length > 0 && args[0].equals("run")) {
        ReportedRun.reportRefusal(refused, List.of(args).subList(1, args.length));
      }
      throw refused;
    }
    if (CommandLine.printHelpIfRequested(parsed)) {
      return 0;
    }
    if (!parsed.hasSubcommand()) {
      commandLine.usage(System.err);
      return ExitStatus.USAGE;
    }
    ParseResult command = parsed.subcommand();
    return switch (command.commandSpec().name()) {
      case "bench" -> run(BenchCommand.asRun(command));
      case "mpjrun" -> run(MpjrunCommand.asRun(command));
      case "rank" -> ClusterRankCommand.execute(command);
      case "scale" -> ScaleCommand.execute(command);
      case "trace" -> TraceCommand.execute(command);
      case "completion" -> {
        System.out.print(AutoComplete.bash("huddle", commandLine));
        yield 0;
      }
      default -> RunCommand.execute(command);
    };
  }
}
