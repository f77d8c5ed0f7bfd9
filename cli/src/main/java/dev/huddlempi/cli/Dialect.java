package dev.huddlempi.cli;

import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The APIs that a program may be written in, and what each needs from the launcher. */
enum Dialect {
  HUDDLE,
  OPENMPI,
  MPJ;

  private static final Path LIB = lib();
  static final Path CLI_JAR = LIB.resolve("huddle-cli.jar");
  static final Path OPENMPI_JAR = LIB.resolve("mpi.jar");
  private static final Path MPJ_JAR = LIB.resolve("mpj.jar");

  /** In the order in which a rank needs them, since it opens each jar when it gets there. */
  private static final List<String> COMMON_JARS =
      List.of(
          "huddle-launcher.jar",
          "huddle-api.jar",
          "huddle-shm-transport.jar",
          "huddle-collectives.jar",
          "agrona.jar");

  private static Path lib() {
    try {
      Path jar = Path.of(Dialect.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      return jar.resolveSibling("");
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  /** Huddle's jars, ahead of the program's entries so that they hide any other MPI among those. */
  List<Path> classPath(List<Path> own) {
    List<Path> path = new ArrayList<>();
    for (String jar : COMMON_JARS) {
      path.add(LIB.resolve(jar));
    }
    if (this != HUDDLE) {
      path.add(this == MPJ ? MPJ_JAR : OPENMPI_JAR);
    }
    for (Path entry : own) {
      if (!ClassPath.isSameFile(entry, OPENMPI_JAR) && !ClassPath.isSameFile(entry, MPJ_JAR)) {
        path.add(entry);
      }
    }
    return path;
  }

  /** What {@code main} gets. MPJ Express puts the rank, the size and its device first. */
  List<String> arguments(int rank, int size, List<String> given) {
    if (this != MPJ) {
      return given;
    }
    List<String> all = new ArrayList<>(List.of("" + rank, "" + size, "smpdev"));
    all.addAll(given);
    return all;
  }

  boolean expectsFinalize() {
    return this != MPJ;
  }
}
