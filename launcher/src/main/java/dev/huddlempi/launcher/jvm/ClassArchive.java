package dev.huddlempi.launcher.jvm;

import java.nio.file.Path;
import java.util.List;

/**
 * The class data sharing (CDS) archives of Huddle's classes, which spare each JVM from loading and
 * verifying them. The {@code huddle} command makes them for its JDK and jars, and names their
 * directory in a property.
 */
public final class ClassArchive {
  public static final String DIRECTORY_PROPERTY = "huddle.archives";

  private ClassArchive() {}

  /** The name of the archive for a class path that ends with this jar. */
  public static String fileName(Path lastJar) {
    return lastJar.getFileName() + ".jsa";
  }

  /** Relocation is off, since moving an archive to a random address rewrites every page. */
  public static List<String> optionsFor(Path archive) {
    return List.of(
        "-XX:SharedArchiveFile=" + archive,
        "-Xlog:cds*=off",
        "-XX:+UnlockDiagnosticVMOptions",
        "-XX:ArchiveRelocationMode=0");
  }

  /** A JVM that cannot use the archive, as with another heap layout, starts without it. */
  static List<String> options(List<Path> huddleJars) {
    String directory = System.getProperty(DIRECTORY_PROPERTY);
    for (int last = huddleJars.size() - 1; directory != null && last >= 0; last--) {
      Path archive = Path.of(directory, fileName(huddleJars.get(last))).toAbsolutePath();
      if (archive.toFile().isFile()) {
        return optionsFor(archive);
      }
    }
    return List.of();
  }
}
