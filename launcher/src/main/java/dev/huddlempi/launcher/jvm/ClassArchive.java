package dev.huddlempi.launcher.jvm;

import java.nio.file.Path;
import java.util.List;

/**
 * The class data sharing (CDS) archive of Huddle's classes, which spares each rank from loading and
 * verifying them. {@code bin/huddle} makes the archives for the launcher's JDK and jars, and names
 * their directory in a property.
 */
public final class ClassArchive {
  static final String DIRECTORY_PROPERTY = "huddle.archives";

  private ClassArchive() {}

  /** The name of the archive for a class path that ends with this jar. */
  public static String fileName(Path lastJar) {
    return lastJar.getFileName() + ".jsa";
  }

  /** A JVM that cannot use the archive, as with another heap layout, starts without it. */
  static List<String> options(List<Path> huddleJars) {
    String directory = System.getProperty(DIRECTORY_PROPERTY);
    for (int last = huddleJars.size() - 1; directory != null && last >= 0; last--) {
      Path archive = Path.of(directory, fileName(huddleJars.get(last))).toAbsolutePath();
      if (archive.toFile().isFile()) {
        // Relocation is off, since moving the archive to a random address rewrites every page.
        return List.of(
            "-XX:SharedArchiveFile=" + archive,
            "-Xlog:cds*=off",
            "-XX:+UnlockDiagnosticVMOptions",
            "-XX:ArchiveRelocationMode=0");
      }
    }
    return List.of();
  }
}
