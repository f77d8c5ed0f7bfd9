package dev.huddlempi.cli;

import dev.huddlempi.cli.options.Options;
import dev.huddlempi.cli.program.Application;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.ExternalRankCommand;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.platform.Encodings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParseResult;

/**
 * {@code huddle rank}: one rank of a job that a cluster's launcher starts. It only prints the
 * rank's command line, which {@code bin/huddle} then executes. A child of this JVM would lose the
 * file descriptors through which some launchers talk to their ranks.
 */
final class ClusterRankCommand {
  private static final String LIBRARY = "--mpi-library";
  private static final String LIBRARY_VARIABLE = "HUDDLE_MPI_LIBRARY";

  private static final int MIN_JAVA_VERSION = 22;

  /** The options that need Huddle's own launcher, each with its description for the error. */
  private static final Map<String, String> SINGLE_HOST_OPTIONS =
      Map.of(
          "--trace", "tracing",
          "--replay", "a replay",
          "--check", "checking",
          "--timeout", "the report on a job that hangs",
          "--debug", "waiting for a debugger");

  private ClusterRankCommand() {}

  static CommandSpec spec() {
    CommandSpec spec = ProgramOptions.spec();
    Options.add(
        spec,
        LIBRARY,
        String.class,
        "FILE",
        "The site's MPI library. Default: "
            + LIBRARY_VARIABLE
            + ", or found on the loader's path.");
    for (String name : SINGLE_HOST_OPTIONS.keySet()) {
      Options.addHidden(spec, name, name.equals("--check") ? boolean.class : String.class);
    }
    spec.usageMessage()
        .customSynopsis(
            "huddle rank [--mpi-library FILE] [-cp PATH] [--dialect NAME] [JVM options]",
            "                   (File.java | MainClass | app.jar) [arguments]")
        .description("Be one rank of a cluster's job, over the cluster's own MPI.")
        .footer(
            "%nExamples:",
            "  mpiexec -n 64 huddle rank app.jar",
            "  srun huddle rank -Xmx4g -cp classes org.example.Heat");
    return spec;
  }

  static int execute(ParseResult parsed) throws LaunchException {
    SINGLE_HOST_OPTIONS.forEach(
        (name, what) -> {
          if (parsed.hasMatchedOption(name)) {
            throw Options.usageError(
                parsed, name + ": " + what + " needs all ranks on one host, under huddle run");
          }
        });
    JavaCommand command = ProgramOptions.command(parsed);
    JobProperties.of(command.jvmOptions()).refuseUnderExternalLauncher();
    Path clusterJar = Dialect.LIB.resolve("huddle-cluster.jar");
    checkCanRun(clusterJar);
    Application application = ProgramOptions.locate(parsed, command);
    Program program = application.program(command, 1, 1, Map.of(), Path.of(""));
    String library =
        parsed.matchedOptionValue(LIBRARY, System.getenv().getOrDefault(LIBRARY_VARIABLE, ""));
    ExternalRankCommand.Start start =
        new ExternalRankCommand.Start(
            library,
            application.dialect().convention(),
            program.code().mainClass(),
            command.arguments());
    try {
      List<String> words =
          ExternalRankCommand.write(
              program, start, clusterJar, "dev.huddlempi.cluster.ClusterRank");
      String line =
          words.stream()
              .map(ClusterRankCommand::shellQuoted)
              .collect(Collectors.joining(" ", "exec ", "\n"));
      System.out.writeBytes(line.getBytes(Encodings.NATIVE));
      System.out.flush();
      return 0;
    } catch (IOException e) {
      throw new LaunchException("cannot store the compiled program", e);
    }
  }

  private static void checkCanRun(Path clusterJar) throws LaunchException {
    if (Runtime.version().feature() < MIN_JAVA_VERSION) {
      throw new LaunchException(
          "huddle rank needs Java %s or later, and this is Java %s. Set JAVA_HOME."
              .formatted(MIN_JAVA_VERSION, Runtime.version().feature()));
    }
    if (!Files.isRegularFile(clusterJar)) {
      throw new LaunchException(
          "this Huddle has no %s. Build it with JDK %s or later: mvn package -Dquick"
              .formatted(clusterJar.getFileName(), MIN_JAVA_VERSION));
    }
    if (!"sh".equals(System.getProperty(JobProperties.SCRIPT))) {
      throw new LaunchException("huddle rank works only through the shell script bin/huddle");
    }
  }

  private static String shellQuoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
