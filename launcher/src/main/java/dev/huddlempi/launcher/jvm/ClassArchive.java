package dev.huddlempi.launcher.jvm;

import java.nio.file.Path;
import java.util.List;

/**
 * The archive of Huddle's classes that spares each rank from loading and verifying them. Whoever
 * starts the launcher names its directory; it belongs to the launcher's own JDK and jars.
 */
public final class ClassArchive {
  public static final String DIRECTORY_PROPERTY = "huddle.archives";

  private ClassArchive() {}

  /** Of the archive made for a class path that ends with a jar. */
  public static String fileName(Path lastJar) {
    return lastJar.getFileName() + ".jsa";
  }

  /** A JVM that cannot use the archive, as with another heap layout, goes on without it. */
  static List<String> options(List<Path> ownJars, String chosenOptions) {
    String directory = System.getProperty(DIRECTORY_PROPERTY);
    boolean usersOwn =
        chosenOptions.contains("Archive")
            || chosenOptions.contains("-Xshare")
            || chosenOptions.contains("-XX:AOT");
    for (int last = ownJars.size() - 1; directory != null && !usersOwn && last >= 0; last--) {
      Path archive = Path.of(directory, fileName(ownJars.get(last))).toAbsolutePath();
      if (archive.toFile().isFile()) {
        // Moving the archive to a random address would rewrite every page of it.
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
