package dev.huddlempi.cli.archive;

import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.jvm.ClassArchive;
import dev.huddlempi.launcher.platform.Executables;
import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Makes the class archives of the launcher and of each dialect's ranks. It runs a sample job to
 * learn which classes are loaded.
 *
 * <p>The archives are static ones, since a dynamic one cannot hold picocli's old class files.
 */
final class Archiver {
  static final String LAUNCHER_FILE = "launcher.jsa";

  /** Named in a string, since that class uses this package. */
  private static final String LAUNCHER_MAIN = "dev.huddlempi.cli.Main";

  private static final String SAMPLE_PROGRAM =
      "class Play { public static void main(String[] args) throws Exception {"
          + " dev.huddlempi.cli.bench.SampleJob.main(args); } }";

  private final Path directory;
  private final Path scratch;
  private final Map<Path, Process> dumps = new LinkedHashMap<>();

  Archiver(Path directory) throws IOException {
    this.directory = directory;
    scratch = Files.createDirectory(directory.resolve("lists"));
  }

  /** Leaves in the directory those archives that the JVM could make. */
  void archive() throws IOException, InterruptedException {
    Thread onSignal =
        new Thread(() -> ProcessHandle.current().children().forEach(ProcessHandle::destroy));
    Runtime.getRuntime().addShutdownHook(onSignal);
    try {
      runSampleAndDump();
    } finally {
      Runtime.getRuntime().removeShutdownHook(onSignal);
    }
  }

  private void runSampleAndDump() throws IOException, InterruptedException {
    Path launcherClasses = scratch.resolve("launcher.loaded");
    java(
            List.of(Dialect.CLI_JAR),
            "-XX:TieredStopAtLevel=1",
            "-XX:DumpLoadedClassList=" + launcherClasses,
            LAUNCHER_MAIN,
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
    startDump(LAUNCHER_FILE, List.of(Dialect.CLI_JAR), launcherJars(), List.of(launcherClasses));
    for (Dialect dialect : Dialect.values()) {
      List<Path> path = dialect.classPath(List.of());
      startDump(ClassArchive.fileName(path.get(path.size() - 1)), path, path, rankClasses);
    }
    for (Map.Entry<Path, Process> dump : dumps.entrySet()) {
      if (dump.getValue().waitFor() != 0) {
        Files.deleteIfExists(dump.getKey());
      }
    }
    JobDirectory.delete(scratch);
  }

  private static List<Path> launcherJars() throws IOException {
    try (JarFile jar = new JarFile(Dialect.CLI_JAR.toFile())) {
      String others = jar.getManifest().getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
      return Stream.concat(
              Stream.of(Dialect.CLI_JAR), Stream.of(others.split(" ")).map(Dialect.LIB::resolve))
          .toList();
    }
  }

  /** Starts a JVM that archives the listed classes, the JDK's default ones, and all of Huddle's. */
  private void startDump(String name, List<Path> path, List<Path> jars, List<Path> loaded)
      throws IOException {
    Set<String> classes = new LinkedHashSet<>();
    List<Path> lists = new ArrayList<>(loaded);
    lists.add(Path.of(System.getProperty("java.home"), "lib", "classlist"));
    for (Path list : lists) {
      for (String line : Files.exists(list) ? Files.readAllLines(list) : List.<String>of()) {
        // The ids are dropped because each list numbers its classes differently.
        if (!line.contains("SampleJob")) {
          classes.add(line.replaceFirst(" id: .*", ""));
        }
      }
    }
    for (Path jar : jars) {
      try (ZipFile entries = new ZipFile(jar.toFile())) {
        for (ZipEntry entry : Collections.list(entries.entries())) {
          String file = entry.getName();
          // Agrona is skipped: the sample job's lists hold the few of its classes that are used.
          if (file.matches("(dev/huddlempi(?!/agrona)|mpi)/.*\\.class")) {
            classes.add(file.substring(0, file.lastIndexOf('.')));
            classes.addAll(LambdaClassList.of(entries.getInputStream(entry).readAllBytes()));
          }
        }
      }
    }
    Path archive = directory.resolve(name);
    dumps.put(
        archive,
        java(
            path,
            "-Xshare:dump",
            "-XX:SharedClassListFile=" + Files.write(scratch.resolve(name + ".list"), classes),
            "-XX:SharedArchiveFile=" + archive));
  }

  private static Process java(List<Path> classPath, String... words) throws IOException {
    String path =
        classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    return Executables.javaWithoutUserOptions(path, words)
        .redirectOutput(Redirect.DISCARD)
        .redirectError(Redirect.DISCARD)
        .start();
  }
}
