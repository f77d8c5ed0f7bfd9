package dev.huddlempi.cli;

import dev.huddlempi.launcher.LaunchException;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** The {@code huddle} command. Its model is built by hand, as annotations slow every start. */
public final class Main {
  private static final int CANNOT_START = 1;
  private static final int USAGE = 2;

  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    // Looking for the types that no option has would cost each start tens of milliseconds.
    System.setProperty("picocli.converters.excludes", "java.(sql|time).*");
    System.exit(run(args));
  }

  private static int run(String[] args) throws InterruptedException {
    List<String> rest = List.of(args).subList(Math.min(1, args.length), args.length);
    try {
      // Open MPI's commands have a grammar of their own.
      return switch (args.length == 0 ? "" : args[0]) {
        case "mpirun" -> MpirunCommand.execute(rest);
        case "mpijavac" -> MpijavacCommand.execute(rest);
        default -> runOwn(args);
      };
    } catch (ParameterException e) {
      System.err.println("huddle: " + e.getMessage());
      System.err.println(
          "Try '" + e.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
      return USAGE;
    } catch (LaunchException e) {
      System.err.println("huddle: " + e.getMessage());
      return CANNOT_START;
    }
  }

  private static int runOwn(String[] args) throws LaunchException, InterruptedException {
    CommandSpec huddle = CommandSpec.create().name("huddle").addOption(helpOption());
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
    addVersion(huddle);
    RunCommand run = new RunCommand();
    huddle.addSubcommand("run", run.spec().addOption(helpOption()));
    MpjrunCommand mpjrun = new MpjrunCommand();
    SiteRankCommand rank = new SiteRankCommand();
    // Each command that is built adds to the time that a job takes to start.
    if (args.length == 0 || !args[0].equals("run")) {
      huddle.addSubcommand("bench", BenchCommand.spec().addOption(helpOption()));
      huddle.addSubcommand("mpjrun", mpjrun.spec().addOption(helpOption()));
      huddle.addSubcommand("rank", rank.spec().addOption(helpOption()));
      huddle.addSubcommand("trace", TraceCommand.spec().addOption(helpOption()));
      CommandSpec completion = CommandSpec.create().addOption(helpOption());
      completion.usageMessage().description("Print a completion script for bash and zsh.");
      huddle.addSubcommand("completion", completion);
    }
    CommandLine commandLine = new CommandLine(huddle);
    ParseResult parsed = commandLine.parseArgs(args);
    if (CommandLine.printHelpIfRequested(parsed)) {
      return 0;
    }
    if (!parsed.hasSubcommand()) {
      commandLine.usage(System.err);
      return USAGE;
    }
    ParseResult command = parsed.subcommand();
    return switch (command.commandSpec().name()) {
      case "bench" -> run(BenchCommand.asRun(command));
      case "mpjrun" -> run(mpjrun.asRun(command));
      case "rank" -> rank.execute(command);
      case "trace" -> TraceCommand.execute(command);
      case "completion" -> {
        System.out.print(AutoComplete.bash("huddle", commandLine));
        yield 0;
      }
      default -> run.execute(command);
    };
  }

  static void addVersion(CommandSpec spec) {
    spec.addOption(
        OptionSpec.builder("--version").versionHelp(true).description("Show the version.").build());
    spec.version("huddle " + Main.class.getPackage().getImplementationVersion());
  }

  static OptionSpec helpOption() {
    return OptionSpec.builder("-h", "--help")
        .usageHelp(true)
        .description("Show this help.")
        .build();
  }
}
