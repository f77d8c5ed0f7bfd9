package dev.huddlempi.cli;

import dev.huddlempi.launcher.ClassArchive;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * Makes the class archives of the launcher and of the ranks, in the directory that is its argument.
 * {@code bin/huddle} runs it once for each build and JDK.
 */
public final class Archiver {
  private static final String LAUNCHER_FILE_NAME = "launcher.jsa";
  private static final String REHEARSAL = "dev.huddlempi.internal.Rehearsal";

  private Archiver() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Path directory = Path.of(args[0]).toRealPath();
    String draft = ProcessHandle.current().pid() + ".";
    Path launcher = directory.resolve(draft + LAUNCHER_FILE_NAME);
    Path rank = directory.resolve(draft + ClassArchive.FILE_NAME);
    ProcessBuilder job =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:+UseSerialGC",
            "-XX:TieredStopAtLevel=1",
            "-XX:-UsePerfData",
            "-XX:ArchiveClassesAtExit=" + launcher,
            "-cp",
            realClassPath(),
            Main.class.getName(),
            "run",
            "-np",
            "1",
            "-XX:ArchiveClassesAtExit=" + rank,
            "-cp",
            Dialect.HUDDLE.classPath(List.of()).stream()
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator)),
            REHEARSAL);
    job.environment()
        .keySet()
        .removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    try {
      if (job.redirectOutput(Redirect.DISCARD).redirectError(Redirect.DISCARD).start().waitFor()
          == 0) {
        // Another launcher may be reading them, or making them too.
        Files.move(rank, directory.resolve(ClassArchive.FILE_NAME), StandardCopyOption.ATOMIC_MOVE);
        Files.move(launcher, directory.resolve(LAUNCHER_FILE_NAME), StandardCopyOption.ATOMIC_MOVE);
      }
    } finally {
      Files.deleteIfExists(rank);
      Files.deleteIfExists(launcher);
    }
  }

  /** An archive records its class path, and has to be found valid from any directory. */
  private static String realClassPath() throws IOException {
    StringJoiner path = new StringJoiner(File.pathSeparator);
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      path.add(Path.of(entry).toRealPath().toString());
    }
    return path.toString();
  }
}
