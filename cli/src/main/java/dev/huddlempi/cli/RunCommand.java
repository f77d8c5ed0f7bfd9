package dev.huddlempi.cli;

import dev.huddlempi.cli.options.JobOptions;
import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.options.ReportedRun;
import dev.huddlempi.cli.program.Application;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.Job;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.job.JobSpec;
import dev.huddlempi.launcher.job.ThreadedMain;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/** {@code huddle run}: starts a program on several ranks, and waits for the job to end. */
final class RunCommand {
  private RunCommand() {}

  static CommandSpec spec() {
    CommandSpec spec = ProgramOptions.spec();
    Options.add(
        spec, "-np -n --np", int.class, "N", "The number of ranks. Default: one per processor.");
    Options.add(
        spec,
        "-wdir",
        Path.class,
        "DIR",
        "The ranks' working directory. Default: the current one.");
    JobOptions.declare(spec);
    DebugOptions.declare(spec);
    TraceOptions.declare(spec);
    ExploreOptions.declare(spec);
    SimulateOption.declare(spec);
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
            "  huddle run -np 4 --explore examples/MasterWorker.java",
            "  huddle run -np 4 --debug 2 examples/Heat.java",
            "  huddle run -np 4 --trace run1 examples/Heat.java");
    return spec;
  }

  static int execute(ParseResult parsed) throws LaunchException, InterruptedException {
    JobStreams streams = JobStreams.inherited(parsed.hasMatchedOption(JobOptions.TAG_OUTPUT));
    return parsed.hasMatchedOption(ReportedRun.OPTION)
        ? new ReportedRun(parsed).execute(reported -> run(parsed, streams, reported))
        : run(parsed, streams, null);
  }

  static int run(ParseResult parsed, JobStreams streams, @Nullable ReportedRun reported)
      throws LaunchException, InterruptedException {
    TraceOptions trace = new TraceOptions(parsed);
    JavaCommand command = ProgramOptions.command(parsed);
    JobProperties properties = JobProperties.of(command.jvmOptions());
    int size =
        parsed.hasMatchedOption("-np")
            ? parsed.matchedOptionValue("-np", 0)
            : properties.ranks(trace.defaultRanks());
    JobOptions.checkRanks(size, parsed);
    ExploreOptions explore = new ExploreOptions(parsed);
    explore.addTo(properties);
    JobOptions.addTo(properties.setFromOption(JobProperties.RANKS, size), List.of(parsed));
    DebugOptions debug = DebugOptions.of(parsed, size, properties);
    if (reported != null && debug.asThreads()) {
      throw Options.usageError(
          parsed,
          ReportedRun.OPTION + " needs ranks that are processes, so it does not go with --threads");
    }
    Path workingDirectory = JobOptions.workingDirectory(parsed);
    Application application = ProgramOptions.locate(parsed, command);
    Program program =
        explore.applyTo(
            properties.applyTo(
                application.program(command, size, size, Map.of(), workingDirectory)));
    JobExtension extension =
        explore.extend(trace.extension(command, size, properties.check(), debug.asThreads()));
    extension = new SimulateOption(parsed).extend(extension, properties);
    Duration timeout = properties.timeout();
    if (explore.explores()) {
      return explore.explore(program, streams, timeout, reported);
    }
    if (reported != null) {
      extension = extension.andThen(reported.job());
    }
    if (debug.asThreads()) {
      program =
          ThreadedMain.hosting(
              program, application.dialect().convention(), command.arguments(), timeout);
      timeout = Duration.ZERO;
    }
    debug.printHowToAttach();
    int status =
        Job.run(new JobSpec(List.of(program), streams, timeout, debug.debugging(), extension));
    return explore.isScheduled() ? status : properties.printCheckFooterIfFailed(status);
  }
}
