package dev.huddlempi.launcher.jvm;

import static dev.huddlempi.launcher.protocol.RankEnvironment.DIRECTORY_PROPERTY;
import static dev.huddlempi.launcher.protocol.RankEnvironment.RANK_PROPERTY;

import dev.huddlempi.launcher.platform.ArgumentFile;
import dev.huddlempi.launcher.platform.ChildProcesses;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** The command line and environment of one program's ranks. */
public final class RankCommand {

  /** In a JVM option, stands for the rank, so that each can have a file of its own. */
  static final String RANK_PLACEHOLDER = "{rank}";

  private final Program program;
  private final int appNumber;
  private final Path directory;
  private final JvmDefaults defaults;
  private final List<String> jvm;

  /** {@code appNumber} is the program's position among those of the job. */
  public RankCommand(Program program, int appNumber, JobSegment segment) throws IOException {
    this.program = program;
    this.appNumber = appNumber;
    directory = segment.directory();
    defaults = new JvmDefaults(program);
    List<String> options = defaults.commonOptions(segment.ranksOutnumberCores());
    options.add("-XX:CompileCommandFile=" + directory.resolve(CompilerHints.FILE_NAME));
    defaults.addCrashOptions(options, directory);
    defaults.addEncodings(options);
    options.addAll(program.jvmOptions().subList(0, firstWithRank(program.jvmOptions())));
    Path stem = directory.resolve("program-" + appNumber);
    options.addAll(classPathOptions(program.code(), List.of(), Path.of(stem + ".jar")));
    options.add("-D" + DIRECTORY_PROPERTY + "=" + directory);
    jvm = ArgumentFile.passing(options, Path.of(stem + ".args"));
  }

  /**
   * The options from here on differ between ranks. They keep their order, since a later one wins.
   */
  static int firstWithRank(List<String> options) {
    int index = 0;
    while (index < options.size() && !options.get(index).contains(RANK_PLACEHOLDER)) {
      index++;
    }
    return index;
  }

  private static List<String> withRank(List<String> options, int rank) {
    List<String> own = new ArrayList<>();
    for (String option : options) {
      own.add(option.replace(RANK_PLACEHOLDER, Integer.toString(rank)));
    }
    return own;
  }

  /** Whether the user has given options that a JVM can refuse. */
  public boolean mayBeRefused() {
    for (String option : program.jvmOptions()) {
      if (!option.startsWith("-D")) {
        return true;
      }
    }
    return false;
  }

  public ProcessBuilder forRank(int rank, int size, Debugging debugging) throws IOException {
    ProcessBuilder builder = new ProcessBuilder();
    Map<String, String> environment = builder.environment();
    // This launcher may itself have been started by a rank, whose variables must not be passed on.
    environment.remove(RankEnvironment.PARENT_VARIABLE);
    environment.remove(RankEnvironment.INPUT_SHARED_VARIABLE);
    environment.putAll(program.environment());
    environment.put("OMPI_COMM_WORLD_RANK", Integer.toString(rank));
    environment.put("OMPI_COMM_WORLD_LOCAL_RANK", Integer.toString(rank));
    environment.put("OMPI_COMM_WORLD_SIZE", Integer.toString(size));
    environment.put(RankEnvironment.APPNUM_VARIABLE, Integer.toString(appNumber));
    environment.put(ChildProcesses.MARK_VARIABLE, ChildProcesses.mark(directory, rank));
    List<String> command = builder.command();
    command.add(defaults.executable());
    if (program.code().mainClass().isEmpty()) {
      prepareForScript(environment, rank);
      command.addAll(program.arguments().apply(rank));
    } else {
      command.addAll(jvm);
      command.addAll(
          ArgumentFile.passing(
              ownWords(rank, size, debugging), directory.resolve("rank-" + rank + ".args")));
    }
    return builder.directory(program.workingDirectory().toAbsolutePath().toFile());
  }

  /** The end of a rank's command line: its own options, its main class and its arguments. */
  private List<String> ownWords(int rank, int size, Debugging debugging) {
    List<String> given = program.jvmOptions();
    List<String> command = withRank(given.subList(firstWithRank(given), given.size()), rank);
    defaults.addHeapLimit(command, rank, size);
    if (rank == debugging.rank()) {
      command.add(debugging.agentOption());
    }
    command.add("-D" + RANK_PROPERTY + "=" + rank);
    if (program.code().mainClass().endsWith(".java")) {
      // This JVM was started as `java Main.java`, so RankMain calls the JDK's source launcher.
      command.add("--add-opens=" + CurrentCommandLine.SOURCE_LAUNCHER_PACKAGE + "=ALL-UNNAMED");
      command.addAll(List.of(RankEnvironment.MAIN_CLASS, CurrentCommandLine.sourceLauncherClass()));
    } else {
      command.add(RankEnvironment.MAIN_CLASS);
    }
    command.add(program.code().mainClass());
    command.addAll(program.arguments().apply(rank));
    return command;
  }

  /** Sets the variables that make a rank of any {@code java} that the executable starts. */
  private void prepareForScript(Map<String, String> environment, int rank) {
    List<String> options = withRank(program.jvmOptions(), rank);
    options.add(JvmDefaults.OPEN_INTERNALS);
    defaults.addEncodings(options);
    options.add("\"-D" + DIRECTORY_PROPERTY + "=" + directory + "\"");
    options.add("-D" + RANK_PROPERTY + "=" + rank);
    environment.merge("JDK_JAVA_OPTIONS", String.join(" ", options), (a, b) -> a + " " + b);
    String inherited = environment.getOrDefault("CLASSPATH", ".");
    environment.put("CLASSPATH", join(program.code().classPath()).add(inherited).toString());
    // A native MPI program that the script starts would run as a job of one rank in every process.
    // With these settings Open MPI and MPICH fail in Init instead.
    environment.put("OMPI_MCA_pml", "huddles_mpirun_runs_no_native_mpi_program");
    environment.put("PMI_PORT", "huddles_mpirun_runs_no_native_mpi_program");
  }

  /** The options that set a program's class path. Classes that exist only in memory go to a jar. */
  static List<String> classPathOptions(Program.Code code, List<Path> extraJars, Path jar)
      throws IOException {
    List<Path> added = new ArrayList<>(extraJars);
    if (!code.compiled().isEmpty()) {
      added.add(writeJar(jar, code.compiled()));
    }
    List<Path> entries = new ArrayList<>(code.classPath());
    // A class archive is valid only if the jars that it was made from come first.
    entries.addAll(code.ownJars().size(), added);
    return List.of("-cp", join(entries).toString());
  }

  private static StringJoiner join(List<Path> entries) {
    StringJoiner path = new StringJoiner(File.pathSeparator);
    for (Path entry : entries) {
      path.add(entry.toAbsolutePath().toString());
    }
    return path;
  }

  public static Path writeJar(Path jar, Map<String, byte[]> files) throws IOException {
    JobDirectory.createPrivateFile(jar);
    try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
    return jar;
  }
}
