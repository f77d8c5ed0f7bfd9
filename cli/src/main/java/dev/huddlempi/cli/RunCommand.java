package dev.huddlempi.cli;

import dev.huddlempi.launcher.Companion;
import dev.huddlempi.launcher.JavaCommand;
import dev.huddlempi.launcher.Job;
import dev.huddlempi.launcher.JobProperties;
import dev.huddlempi.launcher.JobSpec;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Program;
import dev.huddlempi.launcher.ThreadedMain;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/** {@code huddle run}: from a command line to a job. */
final class RunCommand {
  static final String TAG_OUTPUT = "--tag-output";
  private static final String TIMEOUT = "--timeout";

  private final ProgramOptions named = new ProgramOptions();
  private final OptionSpec ranks =
      OptionSpec.builder("-np", "-n", "--np")
          .type(int.class)
          .paramLabel("N")
          .description("The number of ranks. Default: one per processor.")
          .build();
  private final OptionSpec directory =
      OptionSpec.builder("-wdir")
          .type(Path.class)
          .paramLabel("DIR")
          .description("The ranks' working directory. Default: the current one.")
          .build();

  static OptionSpec tagOutputOption() {
    return OptionSpec.builder(TAG_OUTPUT, "-tag-output")
        .description("Mark each line of output with its rank.")
        .build();
  }

  static OptionSpec timeoutOption() {
    return OptionSpec.builder(TIMEOUT, "-timeout")
        .type(int.class)
        .paramLabel("SECONDS")
        .description("End the job after this time, and show where every rank was.")
        .build();
  }

  /** Zero for no limit. */
  static Duration timeout(ParseResult parsed) {
    int seconds = parsed.matchedOptionValue(TIMEOUT, 0);
    if (seconds < 0) {
      throw new ParameterException(
          parsed.commandSpec().commandLine(),
          TIMEOUT + " " + seconds + ": give a positive number of seconds, or 0 for no limit");
    }
    return Duration.ofSeconds(seconds);
  }

  /** The limit that the option or the property gives; zero for none. */
  static Duration timeout(Duration option, JobProperties properties) throws LaunchException {
    if (!option.isZero()) {
      properties.agreeWith(JobProperties.TIMEOUT, option.toSeconds());
    }
    return properties.timeout();
  }

  CommandSpec spec() {
    CommandSpec spec = named.spec();
    spec.addOption(ranks)
        .addOption(directory)
        .addOption(tagOutputOption())
        .addOption(timeoutOption());
    CheckOptions.declare(spec);
    DebugOptions.declare(spec);
    TraceOptions.declare(spec);
    spec.usageMessage()
        .customSynopsis(
            "huddle run -np N [-cp PATH] [--dialect NAME] [JVM options]",
            "                  (File.java | MainClass | -jar app.jar) [arguments]")
        .description("Run a program on N ranks.")
        .footer(
            "%nExamples:",
            "  huddle run -np 4 examples/Ring.java --size 1024",
            "  huddle run -np 8 -Xmx1g -cp target/classes org.example.Heat",
            "  huddle run -np 2 -jar app.jar input.txt",
            "  huddle run -np 4 --debug 2 examples/Heat.java",
            "  huddle run -np 4 --trace run1 examples/Heat.java");
    return spec;
  }

  int execute(ParseResult parsed) throws LaunchException, InterruptedException {
    TraceOptions trace = new TraceOptions(parsed);
    JavaCommand command = named.command(parsed);
    JobProperties properties = JobProperties.of(command.jvmOptions());
    int size =
        parsed.hasMatchedOption(ranks) ? ranks.getValue() : properties.ranks(trace.usualRanks());
    checkRanks(size, parsed);
    CheckOptions.addTo(properties.agreeWith(JobProperties.RANKS, size), List.of(parsed));
    DebugOptions debug = DebugOptions.of(parsed, size, properties);
    Path workingDirectory = existingDirectory(parsed.matchedOptionValue("-wdir", Path.of("")));
    Application application = named.locate(command);
    Program program =
        properties.applyTo(application.program(command, size, size, Map.of(), workingDirectory));
    Companion companion = trace.companion(command, size, properties.check(), debug.asThreads());
    Duration timeout = timeout(timeout(parsed), properties);
    if (debug.asThreads()) {
      program =
          ThreadedMain.hosting(
              program, application.dialect().convention(), command.arguments(), timeout);
      timeout = Duration.ZERO;
    }
    debug.announce();
    JobSpec.Streams streams = JobSpec.Streams.inherited(parsed.hasMatchedOption(TAG_OUTPUT));
    return properties.conclude(
        Job.run(new JobSpec(List.of(program), streams, timeout, debug.debugging(), companion)));
  }

  static void checkRanks(int ranks, ParseResult parsed) {
    try {
      Job.checkRanks(ranks);
    } catch (LaunchException e) {
      throw new ParameterException(parsed.commandSpec().commandLine(), "-np: " + e.getMessage());
    }
  }

  static Path existingDirectory(Path directory) throws LaunchException {
    if (!Files.isDirectory(directory)) {
      throw new LaunchException("-wdir: there is no directory " + directory);
    }
    return directory;
  }
}
