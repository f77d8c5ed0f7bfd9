package dev.huddlempi.cli.program;

import dev.huddlempi.launcher.jvm.ClassFileFinder;
import dev.huddlempi.launcher.jvm.Convention;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The APIs that a program may be written in, and what each needs from the launcher. */
public enum Dialect {
  HUDDLE,
  OPENMPI,
  MPJ;

  public static final Path LIB = lib();
  public static final Path CLI_JAR = LIB.resolve("huddle-cli.jar");
  public static final Path SIMULATOR_JAR = LIB.resolve("huddle-simulator.jar");
  public static final Path OPENMPI_JAR = LIB.resolve("mpi.jar");
  private static final Path MPJ_JAR = LIB.resolve("mpj.jar");

  /** The API's comes last: its manifest names the others, and a class archive keeps one order. */
  private static final List<String> COMMON_JARS =
      List.of(
          "huddle-launcher.jar",
          "huddle-shm-transport.jar",
          "huddle-collectives.jar",
          "huddle-agrona.jar",
          "huddle-runtime.jar",
          "huddle-api.jar");

  private static Path lib() {
    try {
      Path jar = Path.of(Dialect.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return jar.resolveSibling("");
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Huddle's jars, ahead of the program's entries so that they hide any other MPI among those. */
  public List<Path> classPath(List<Path> own) {
    List<Path> path = new ArrayList<>();
    for (String jar : COMMON_JARS) {
      path.add(LIB.resolve(jar));
    }
    if (this != HUDDLE) {
      path.add(LIB.resolve("huddle-dialect.jar"));
      path.add(this == MPJ ? MPJ_JAR : OPENMPI_JAR);
    }
    for (Path entry : own) {
      if (!ClassFileFinder.isSameFile(entry, OPENMPI_JAR)
          && !ClassFileFinder.isSameFile(entry, MPJ_JAR)) {
        path.add(entry);
      }
    }
    return path;
  }

  public Convention convention() {
    return this == MPJ ? Convention.MPJ : Convention.STANDARD;
  }
}
