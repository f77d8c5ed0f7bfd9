package dev.huddlempi.cli.archive;

import dev.huddlempi.cli.Main;
import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.jvm.ClassArchive;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Makes the class archives of the launcher and of each dialect's ranks, in the directory that is
 * its argument. It runs a sample job to learn which classes are loaded. {@code bin/huddle} runs it
 * once for each build and JDK.
 *
 * <p>The archives are static ones, since a dynamic one cannot hold picocli's old class files.
 */
public final class Archiver {
  private static final String LAUNCHER_FILE_NAME = "launcher.jsa";
  private static final Path JAVA_HOME = Path.of(System.getProperty("java.home"));
  private static final String SAMPLE_PROGRAM =
      "class Play { public static void main(String[] args) throws Exception {"
          + " dev.huddlempi.cli.bench.SampleJob.main(args); } }";

  private final Path scratch;
  private final Map<Path, Process> dumps = new LinkedHashMap<>();

  private Archiver(Path scratch) {
    this.scratch = scratch;
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    Path directory = Path.of(args[0]).toRealPath();
    Path scratch = Files.createTempDirectory(directory, "drafts");
    Runtime.getRuntime().addShutdownHook(new Thread(() -> cleanUp(scratch.toFile())));
    new Archiver(scratch).archiveTo(directory);
  }

  private static void cleanUp(File scratch) {
    ProcessHandle.current().children().forEach(ProcessHandle::destroy);
    for (File draft : Objects.requireNonNullElse(scratch.listFiles(), new File[0])) {
      draft.delete();
    }
    scratch.delete();
  }

  private void archiveTo(Path directory) throws IOException, InterruptedException {
    List<Path> launcherPath = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      // An archive records its class path, which must be absolute to match from any directory.
      launcherPath.add(Path.of(entry).toRealPath());
    }
    Path launcherClasses = scratch.resolve("launcher.loaded");
    java(
            launcherPath,
            "-XX:TieredStopAtLevel=1",
            "-XX:DumpLoadedClassList=" + launcherClasses,
            Main.class.getName(),
            "run",
            "-np",
            "2",
            "-XX:DumpLoadedClassList=" + scratch.resolve("rank-%p.loaded"),
            "-cp",
            Dialect.CLI_JAR.toString(),
            Files.writeString(scratch.resolve("Play.java"), SAMPLE_PROGRAM).toString())
        .waitFor();
    List<Path> rankClasses = new ArrayList<>();
    try (DirectoryStream<Path> lists = Files.newDirectoryStream(scratch, "rank-*.loaded")) {
      lists.forEach(rankClasses::add);
    }
    startDump(LAUNCHER_FILE_NAME, launcherPath, List.of(launcherClasses));
    for (Dialect dialect : Dialect.values()) {
      List<Path> path = dialect.classPath(List.of());
      startDump(ClassArchive.fileName(path.get(path.size() - 1)), path, rankClasses);
    }
    for (Map.Entry<Path, Process> dump : dumps.entrySet()) {
      if (dump.getValue().waitFor() == 0) {
        // The move is atomic because another launcher may be reading or writing the same archive.
        Path archive = dump.getKey();
        Files.move(
            archive, directory.resolve(archive.getFileName()), StandardCopyOption.ATOMIC_MOVE);
      }
    }
  }

  /** Starts a JVM that archives the listed classes, the JDK's default ones, and all of Huddle's. */
  private void startDump(String name, List<Path> path, List<Path> loaded) throws IOException {
    Set<String> classes = new LinkedHashSet<>();
    List<Path> lists = new ArrayList<>(loaded);
    lists.add(JAVA_HOME.resolve("lib/classlist"));
    for (Path list : lists) {
      for (String line : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
        // The ids are dropped because each list numbers its classes differently.
        if (!line.contains("SampleJob")) {
          classes.add(line.replaceFirst(" id: .*", ""));
        }
      }
    }
    for (Path jar : path) {
      try (ZipFile entries = new ZipFile(jar.toFile())) {
        for (ZipEntry entry : Collections.list(entries.entries())) {
          String file = entry.getName();
          // Agrona is skipped: the sample job's lists already hold the few classes that Huddle
          // uses.
          if (file.matches("(dev/huddlempi(?!/agrona)|mpi)/.*\\.class")) {
            classes.add(file.substring(0, file.lastIndexOf('.')));
            classes.addAll(LambdaClassList.of(entries.getInputStream(entry).readAllBytes()));
          }
        }
      }
    }
    Path archive = scratch.resolve(name);
    dumps.put(
        archive,
        java(
            path,
            "-Xshare:dump",
            "-XX:SharedClassListFile=" + Files.write(scratch.resolve(name + ".list"), classes),
            "-XX:SharedArchiveFile=" + archive));
  }

  private static Process java(List<Path> classPath, String... words) throws IOException {
    List<String> command = new ArrayList<>();
    command.add(JAVA_HOME.resolve("bin/java").toString());
    command.add("-cp");
    command.add(
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator)));
    command.addAll(List.of(words));
    ProcessBuilder java = new ProcessBuilder(command);
    java.environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    return java.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start();
  }
}
