package dev.huddlempi.cli.openmpi;

import dev.huddlempi.cli.options.JobOptions;
import dev.huddlempi.cli.options.ReportedRun;
import dev.huddlempi.cli.program.Application;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.job.Job;
import dev.huddlempi.launcher.job.JobExtension;
import dev.huddlempi.launcher.job.JobSpec;
import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.platform.Executables;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ParseResult;

/**
 * {@code mpirun} and {@code mpiexec}: start a job from Open MPI's command line. Colons separate its
 * parts, one for each program.
 */
public final class MpirunCommand {
  private final List<MpirunOptions> parts = new ArrayList<>();

  private MpirunCommand() {}

  public static int execute(List<String> words) throws LaunchException, InterruptedException {
    MpirunCommand mpirun = new MpirunCommand();
    try {
      mpirun.parse(words);
    } catch (ParameterException refused) {
      // The flag may be one that only the native mpirun knows.
      Optional<String> nativeProgram = NativeMpirun.programIn(words);
      if (nativeProgram.isPresent()) {
        return NativeMpirun.run(nativeProgram.get(), words);
      }
      ReportedRun.reportRefusal(refused, words);
      throw refused;
    }
    for (MpirunOptions part : mpirun.parts) {
      if (CommandLine.printHelpIfRequested(part.parsed())) {
        return 0;
      }
      Optional<String> nativeProgram = NativeMpirun.startedBy(part.command());
      if (nativeProgram.isPresent()) {
        return NativeMpirun.run(nativeProgram.get(), words);
      }
    }
    for (MpirunOptions part : mpirun.parts) {
      if (part.parsed().hasMatchedOption(ReportedRun.OPTION)) {
        return new ReportedRun(part.parsed()).execute(reported -> mpirun.run(reported.job()));
      }
    }
    return mpirun.run(JobExtension.NONE);
  }

  private void parse(List<String> words) {
    int start = 0;
    for (int end = 0; end <= words.size(); end++) {
      if (end == words.size() || words.get(end).equals(":")) {
        parts.add(MpirunOptions.parse(words.subList(start, end)));
        start = end + 1;
      }
    }
  }

  private int run(JobExtension extension) throws LaunchException, InterruptedException {
    int[] ranks = new int[parts.size()];
    int size = 0;
    List<ParseResult> flags = new ArrayList<>();
    for (int i = 0; i < ranks.length; i++) {
      ranks[i] = ranksOf(parts.get(i));
      size += ranks[i];
      flags.add(parts.get(i).parsed());
    }
    JobOptions.checkRanks(size, parts.get(0).parsed());
    List<Program> programs = new ArrayList<>();
    for (int i = 0; i < ranks.length; i++) {
      programs.add(program(parts.get(i), ranks[i], size));
    }
    JobProperties properties =
        JobProperties.ofPrograms(programs).setFromOption(JobProperties.RANKS, size);
    properties.refuse(JobProperties.THREADS, "mpirun starts processes. Use huddle run --threads");
    JobOptions.addTo(properties, flags);
    for (int i = 0; i < ranks.length; i++) {
      programs.set(i, properties.applyTo(programs.get(i)));
    }
    return properties.printCheckFooterIfFailed(
        Job.run(
            new JobSpec(
                programs,
                MpirunStreams.of(parts, size),
                properties.timeout(),
                Debugging.OFF,
                extension)));
  }

  private int ranksOf(MpirunOptions part) throws LaunchException {
    OptionalInt given = part.ranks();
    if (given.isEmpty() && parts.size() > 1) {
      throw part.usageError(
          "each of several programs needs its own -np, and '"
              + String.join(" ", part.command())
              + "' has none");
    }
    int ranks = given.orElse(Runtime.getRuntime().availableProcessors());
    JobOptions.checkRanks(ranks, part.parsed());
    return ranks;
  }

  private Program program(MpirunOptions part, int ranks, int size) throws LaunchException {
    Map<String, String> variables = new HashMap<>(parts.get(0).variables());
    variables.putAll(part.variables());
    Map<String, String> environment = new HashMap<>(System.getenv());
    environment.putAll(variables);
    Path directory = JobOptions.workingDirectory(part.parsed());
    String name = part.command().get(0);
    List<String> arguments = part.command().subList(1, part.command().size());

    Optional<JavaCommand> java = JavaCommand.isJava(name) ? parseJava(arguments) : Optional.empty();
    if (java.isEmpty()) {
      Program.Code jars = new Program.Code("", Dialect.OPENMPI.classPath(List.of()), Map.of());
      return new Program(
              ranks, jars, List.of(), rank -> arguments, variables, directory, Convention.STANDARD)
          .startedBy(findExecutable(name, directory, environment));
    }
    Application application =
        Application.locate(
            withWorkingDirectory(java.get(), environment),
            directory,
            environment,
            Optional.empty());
    JavaCommand command =
        application.dialect() == Dialect.MPJ ? withoutDevice(java.get()) : java.get();
    Program program = application.program(command, ranks, size, variables, directory);
    return Executables.hasNoDirectory(name)
        ? program
        : program.startedBy(findExecutable(name, directory, environment));
  }

  /** Open MPI's {@code mpirun} ends every class path with the working directory. */
  private static JavaCommand withWorkingDirectory(
      JavaCommand java, Map<String, String> environment) {
    String given = java.givenClassPath().orElse(environment.get("CLASSPATH"));
    return given == null || java.form() == JavaCommand.Form.JAR
        ? java
        : new JavaCommand(
            java.jvmOptions(),
            Optional.of(given + File.pathSeparator + "."),
            java.form(),
            java.program(),
            java.arguments());
  }

  /** Drops the three arguments that MPJ's native device has users type: Huddle adds its own. */
  private static JavaCommand withoutDevice(JavaCommand java) {
    List<String> given = java.arguments();
    return given.size() < 3 || !given.get(2).equals("native")
        ? java
        : new JavaCommand(
            java.jvmOptions(),
            java.givenClassPath(),
            java.form(),
            java.program(),
            given.subList(3, given.size()));
  }

  /**
   * Parses the arguments of {@code java}. Empty if only {@code java} itself can: for {@code
   * -version}, a module or an argument file.
   */
  private static Optional<JavaCommand> parseJava(List<String> words) {
    try {
      JavaCommand command = JavaCommand.parse(words);
      for (String option : command.jvmOptions()) {
        if (option.startsWith("@")) {
          return Optional.empty();
        }
      }
      return Optional.of(command);
    } catch (LaunchException namesNoClass) {
      return Optional.empty();
    }
  }

  /** Searches the PATH and then the working directory, as Open MPI does. */
  private static Path findExecutable(String name, Path directory, Map<String, String> environment)
      throws LaunchException {
    if (Executables.hasNoDirectory(name) && JavaCommand.isJava(name)) {
      return Executables.ofThisJdk("java");
    }
    List<File> found = Executables.find(name, directory, environment);
    if (!found.isEmpty()) {
      return found.get(0).toPath();
    }
    throw new LaunchException(
        "there is no executable file "
            + name
            + ". To run a Java program, put the word java before it.");
  }
}
