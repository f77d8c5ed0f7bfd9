package dev.huddlempi.launcher.spawn;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.jvm.RunnableJar;
import dev.huddlempi.launcher.platform.Executables;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A rank's request that its launcher start a new job, for MPI_Comm_spawn. */
public final class SpawnRequest implements Serializable {
  private static final long serialVersionUID = 1;
  private static final String DIRECTORY_NAME = "spawns";

  private final LeaderAddress parent;
  private final ArrayList<Command> commands = new ArrayList<>();

  /** One of the new job's programs. Either {@code executable} or {@code mainClass} is empty. */
  private record Command(
      int ranks,
      String executable,
      String mainClass,
      List<String> classPath,
      List<String> jvmOptions,
      List<String> arguments,
      String directory)
      implements Serializable {}

  public SpawnRequest(LeaderAddress parent) {
    this.parent = parent;
  }

  public static RequestDirectory directoryOf(Path jobDirectory) {
    return new RequestDirectory(jobDirectory.resolve(DIRECTORY_NAME));
  }

  /** Adds ranks that run a command line. They get this JVM's class path too. */
  public void add(int ranks, List<String> line, Path workingDirectory) throws LaunchException {

    Path directory = workingDirectory.toAbsolutePath();
    if (!Files.isDirectory(directory)) {
      throw new LaunchException("the working directory " + directory + " does not exist");
    }
    if (line.isEmpty()) {
      throw new LaunchException("the command is empty");
    }
    List<String> words = List.copyOf(line.subList(1, line.size()));
    commands.add(
        JavaCommand.isJava(line.get(0))
            ? javaCommand(ranks, JavaCommand.parse(words), directory)
            : new Command(
                ranks,
                locate(line.get(0), directory),
                "",
                ownClassPath(),
                List.of(),
                words,
                directory.toString()));
  }

  private static String locate(String executable, Path directory) throws LaunchException {
    List<File> found = Executables.find(executable, directory, System.getenv());
    if (found.isEmpty()) {
      throw new LaunchException("there is no executable file \"" + executable + "\"");
    }
    return found.get(0).getPath();
  }

  private static List<String> ownClassPath() {
    return List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
  }

  private static Command javaCommand(int ranks, JavaCommand command, Path directory)
      throws LaunchException {
    List<String> classPath = new ArrayList<>();
    JobProperties.checkSpawned(command.jvmOptions());
    List<String> options = new ArrayList<>(command.jvmOptions());
    String mainClass = command.program();
    if (command.form() == JavaCommand.Form.SOURCE) {
      throw new LaunchException(mainClass + " is a source file. Compile it, and name its class");
    }
    if (command.form() == JavaCommand.Form.JAR) {
      Path jar = directory.resolve(command.program());
      RunnableJar runnable = RunnableJar.read(jar);
      mainClass = runnable.mainClass();
      options.addAll(runnable.jvmOptions());
      classPath.add(jar.toString());
    }
    // Without -cp the parent's class path comes first, so that the default path cannot hide the
    // parent's classes, which may have been compiled in memory.
    List<String> named =
        command.classPath(directory, System.getenv()).stream().map(Path::toString).toList();
    List<String> inherited = ownClassPath();

    boolean given = command.givenClassPath().isPresent();
    classPath.addAll(given ? named : inherited);
    classPath.addAll(given ? inherited : named);
    return new Command(
        ranks,
        "",
        mainClass,
        classPath.stream().distinct().toList(),
        options,
        command.arguments(),
        directory.toString());
  }

  /** Returns the address of rank 0 of the new job, once all its ranks have called Init. */
  public LeaderAddress submit() throws LaunchException, IOException {
    // The server is the launcher, and a rank ends when its launcher does.
    return directoryOf(Path.of(parent.address())).submit(this, () -> true).orElseThrow();
  }

  public LeaderAddress parent() {
    return parent;
  }

  /** The programs, with the environment of the one that spawns them. */
  public List<Program> programs(Program spawner) {
    Map<String, String> environment = new HashMap<>(spawner.environment());
    environment.put(RankEnvironment.PARENT_VARIABLE, parent.format());
    List<Program> programs = new ArrayList<>();
    for (Command command : commands) {
      Program program =
          new Program(
              command.ranks,
              new Program.Code(
                  command.mainClass, command.classPath.stream().map(Path::of).toList(), Map.of()),
              JobProperties.forSpawned(spawner, command.jvmOptions),
              rank -> command.arguments,
              environment,
              Path.of(command.directory),
              spawner.convention());
      programs.add(
          command.executable.isEmpty() ? program : program.startedBy(Path.of(command.executable)));
    }
    return programs;
  }
}
