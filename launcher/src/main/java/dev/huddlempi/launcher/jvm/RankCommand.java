package dev.huddlempi.launcher.jvm;

import dev.huddlempi.launcher.platform.ChildProcesses;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.rank.EarlyInputGuard;
import dev.huddlempi.launcher.rank.RankMain;
import dev.huddlempi.launcher.rank.RankProcess;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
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
  /** Agrona reaches raw memory through {@code jdk.internal.misc.Unsafe}, which this flag opens. */
  static final String OPEN_INTERNALS = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

  private static final List<String> COLLECTORS =
      List.of("Serial", "Parallel", "G1", "Z", "Shenandoah", "Epsilon");

  /** Windows allows a whole command 32,767 characters, and Linux allows one word 128 KiB. */
  private static final int MAX_CLASS_PATH_CHARS = 16_000;

  private final Program program;
  private final Path directory;
  private final List<String> jvm;
  private final boolean sharesMemory;

  public RankCommand(Program program, int index, RunningJob crew) throws IOException {
    this.program = program;
    JobDirectory jobDirectory = crew.directory();
    directory = jobDirectory.path();
    jvm = java(program, crew.segment().ranksOutnumberCores());
    jvm.add("-XX:CompileCommandFile=" + directory.resolve(CompilerHints.FILE_NAME));
    String chosen = chosenBy(program);
    sharesMemory = !sizesHeap(chosen);
    addUnless(jvm, chosen.contains("CreateCoredumpOnCrash"), "-XX:-CreateCoredumpOnCrash");
    addUnless(
        jvm, chosen.contains("-XX:ErrorFile="), "-XX:ErrorFile=" + directory.resolve("crash-%p"));
    addUnless(
        jvm,
        chosen.contains("-XX:ReplayDataFile="),
        "-XX:ReplayDataFile=" + directory.resolve("replay-%p"));

    jvm.addAll(program.jvmOptions());
    jvm.addAll(
        classPathOptions(classPath(index, jobDirectory), directory.resolve("class-path-" + index)));
    jvm.add("-D" + RankProcess.DIRECTORY_PROPERTY + "=" + directory);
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

  public ProcessBuilder forRank(int rank, int size, Debugging debugging) {
    List<String> command = new ArrayList<>(jvm);
    if (sharesMemory) {
      command.addAll(HeapLimit.options(rank, size));
    }
    if (rank == debugging.rank()) {
      command.add(debugging.agentOption());
    }

    command.add("-D" + RankProcess.RANK_PROPERTY + "=" + rank);
    if (program.code().mainClass().endsWith(".java")) {
      // This JVM was started as `java Main.java`, so RankMain calls the JDK's source launcher.
      command.add("--add-opens=" + CurrentCommandLine.SOURCE_LAUNCHER_PACKAGE + "=ALL-UNNAMED");
      command.addAll(List.of(RankMain.class.getName(), CurrentCommandLine.sourceLauncherClass()));
    } else {
      command.add(RankMain.class.getName());
    }
    command.add(program.code().mainClass());
    command.addAll(program.arguments().apply(rank));

    ProcessBuilder builder = new ProcessBuilder(command);
    Map<String, String> environment = builder.environment();
    // This launcher may itself have been started by a spawned rank.
    environment.remove(RankProcess.PARENT_VARIABLE);
    environment.remove(EarlyInputGuard.VARIABLE);
    environment.putAll(program.environment());
    environment.put("OMPI_COMM_WORLD_RANK", Integer.toString(rank));
    environment.put("OMPI_COMM_WORLD_LOCAL_RANK", Integer.toString(rank));
    environment.put("OMPI_COMM_WORLD_SIZE", Integer.toString(size));
    environment.put(ChildProcesses.MARK_VARIABLE, ChildProcesses.mark(directory, rank));
    return builder.directory(program.workingDirectory().toAbsolutePath().toFile());
  }

  /**
   * Order alone cannot make a default yield: the JVM reads its variables before the command line,
   * and refuses two collectors.
   */
  private static String chosenBy(Program program) {
    return String.join(" ", program.jvmOptions()) + optionsIn(program.environment());
  }

  /** The executable, and the defaults that every rank gets. */
  static List<String> java(Program program, boolean crowded) {
    List<String> jvm = new ArrayList<>();
    jvm.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    jvm.add(OPEN_INTERNALS);
    String chosen = chosenBy(program);
    // Each call checks its buffers once. This property reaches only Huddle's own copy of Agrona.
    jvm.add("-Ddev.huddlempi.agrona.disable.bounds.checks=true");
    addUnless(jvm, choosesCollector(chosen), "-XX:+UseSerialGC");
    // Ranks that share a core would take seconds to touch every page of the usual young generation.
    addUnless(jvm, !crowded || choosesCollector(chosen) || sizesHeap(chosen), "-XX:NewSize=6m");
    if (program.executable().isEmpty()) {
      jvm.addAll(ClassArchive.options(program.code().ownJars(), chosen));
    }
    addUnless(jvm, chosen.contains("UsePerfData"), "-XX:-UsePerfData");
    return jvm;
  }

  private static boolean choosesCollector(String options) {
    for (String collector : COLLECTORS) {
      if (options.contains("+Use" + collector + "GC")) {
        return true;
      }
    }
    return options.contains("-UseSerialGC");
  }

  private static boolean sizesHeap(String options) {
    for (String part :
        List.of(
            "-Xmn",
            "-Xms",
            "-Xmx",
            "NewSize=",
            "NewRatio=",
            "HeapSize=",
            ":MaxRAM",
            "RAMPercentage=")) {
      if (options.contains(part)) {
        return true;
      }
    }
    return false;
  }

  private static void addUnless(List<String> jvm, boolean chosen, String option) {
    if (!chosen) {
      jvm.add(option);
    }
  }

  /** What a JVM takes from the environment, if these variables are added to the launcher's. */
  static String optionsIn(Map<String, String> added) {
    StringBuilder options = new StringBuilder();
    for (String name : List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")) {
      options.append(' ').append(added.getOrDefault(name, System.getenv().getOrDefault(name, "")));
    }
    return options.toString();
  }

  private List<Path> classPath(int index, JobDirectory jobDirectory) throws IOException {
    List<Path> entries = new ArrayList<>(program.code().classPath());
    if (!program.code().compiled().isEmpty()) {
      Path jar = jobDirectory.createFile("program-" + index + ".jar");
      writeJar(jar, program.code().compiled());
      // A class archive is valid only if the jars that it was made from come first.
      entries.add(program.code().ownJars().size(), jar);
    }
    return entries;
  }

  /** A class path that is too long for a command line is written to the given file. */
  static List<String> classPathOptions(List<Path> entries, Path file) throws IOException {
    String path = join(entries);
    if (path.length() <= MAX_CLASS_PATH_CHARS) {
      return List.of("-cp", path);
    }
    String quoted = path.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n");
    Files.writeString(
        file, "-cp \"" + quoted + "\"", Charset.forName(System.getProperty("native.encoding")));
    return List.of("@" + file);
  }

  private static String join(List<Path> entries) {
    StringJoiner path = new StringJoiner(File.pathSeparator);
    for (Path entry : entries) {
      path.add(entry.toAbsolutePath().toString());
    }
    return path.toString();
  }

  static void writeJar(Path jar, Map<String, byte[]> files) throws IOException {
    try (var zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        zip.putNextEntry(new ZipEntry(file.getKey()));
        zip.write(file.getValue());
      }
    }
  }
}
