package dev.huddlempi.cli;

import dev.huddlempi.launcher.JavaCommand;
import dev.huddlempi.launcher.JobProperties;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.Program;
import dev.huddlempi.launcher.SiteCommand;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * {@code huddle rank}: one rank of a job that a site's launcher starts. It prints the rank's
 * command line for {@code bin/huddle} to execute, since a child of this JVM would lose the
 * descriptors through which some launchers talk to their ranks.
 */
final class SiteRankCommand {
  private static final String LIBRARY = "--mpi-library";
  private static final String LIBRARY_VARIABLE = "HUDDLE_MPI_LIBRARY";
  private static final String SCRIPT_PROPERTY = "huddle.script";
  private static final int LEAST_JAVA = 22;

  /** What takes Huddle's own launcher, by the option that asks for it. */
  private static final Map<String, String> ON_ONE_HOST =
      Map.of(
          "--trace", "tracing",
          "--replay", "a replay",
          "--check", "checking",
          "--timeout", "the report on a job that hangs",
          "--debug", "waiting for a debugger");

  private final ProgramOptions program = new ProgramOptions();

  CommandSpec spec() {
    CommandSpec spec = program.spec();
    spec.addOption(
        OptionSpec.builder(LIBRARY)
            .type(String.class)
            .paramLabel("FILE")
            .description(
                "The site's MPI library. Default: "
                    + LIBRARY_VARIABLE
                    + ", or found on the loader's path.")
            .build());
    for (String name : ON_ONE_HOST.keySet()) {
      spec.addOption(
          OptionSpec.builder(name)
              .type(String.class)
              .arity(name.equals("--check") ? "0" : "1")
              .hidden(true)
              .build());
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

  int execute(ParseResult parsed) throws LaunchException {
    ON_ONE_HOST.forEach(
        (name, what) -> {
          if (parsed.hasMatchedOption(name)) {
            throw new ParameterException(
                parsed.commandSpec().commandLine(),
                name + ": " + what + " needs all ranks on one host, under huddle run");
          }
        });
    JavaCommand command = program.command(parsed);
    JobProperties.of(command.jvmOptions()).refuseAtSite();
    Path linkJar = Dialect.LIB.resolve("huddle-cluster.jar");
    checkCanRun(linkJar);
    Application application = program.locate(command);
    Program one = application.program(command, 1, 1, Map.of(), Path.of(""));
    String library =
        parsed.matchedOptionValue(LIBRARY, System.getenv().getOrDefault(LIBRARY_VARIABLE, ""));
    SiteCommand.Start start =
        new SiteCommand.Start(
            library,
            application.dialect().convention(),
            one.code().mainClass(),
            command.arguments());
    try {
      List<String> words =
          SiteCommand.write(one, start, linkJar, "dev.huddlempi.cluster.ClusterRank");
      String line =
          words.stream()
              .map(SiteRankCommand::quoted)
              .collect(Collectors.joining(" ", "exec ", "\n"));
      System.out.writeBytes(line.getBytes(Charset.forName(System.getProperty("native.encoding"))));
      System.out.flush();
      return 0;
    } catch (IOException e) {
      throw new LaunchException("cannot store the compiled program", e);
    }
  }

  private static void checkCanRun(Path linkJar) throws LaunchException {
    if (Runtime.version().feature() < LEAST_JAVA) {
      throw new LaunchException(
          "huddle rank needs Java "
              + LEAST_JAVA
              + " or later, and this is Java "
              + Runtime.version().feature()
              + ". Set JAVA_HOME.");
    }
    if (!Files.isRegularFile(linkJar)) {
      throw new LaunchException(
          "this Huddle has no "
              + linkJar.getFileName()
              + ". Build it with JDK "
              + LEAST_JAVA
              + " or later: mvn package -Dquick");
    }
    if (!Boolean.getBoolean(SCRIPT_PROPERTY)) {
      throw new LaunchException("huddle rank works only through the shell script bin/huddle");
    }
  }

  private static String quoted(String word) {
    return "'" + word.replace("'", "'\\''") + "'";
  }
}
