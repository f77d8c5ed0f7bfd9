package dev.huddlempi.launcher;

import java.nio.file.Path;
import java.util.List;

/**
 * The archive of Huddle's classes that spares each rank from loading and verifying them. Whoever
 * starts the launcher names its directory; it belongs to the launcher's own JDK and jars.
 */
public final class ClassArchive {
  public static final String DIRECTORY_PROPERTY = "huddle.archives";
  public static final String FILE_NAME = "rank.jsa";

  private ClassArchive() {}

  /** A JVM that cannot use the archive, as with another heap layout, goes on without it. */
  static List<String> options(String chosenOptions) {
    String directory = System.getProperty(DIRECTORY_PROPERTY);
    boolean usersOwn =
        chosenOptions.contains("Archive")
            || chosenOptions.contains("-Xshare")
            || chosenOptions.contains("-XX:AOT");
    return directory == null || usersOwn || !new java.io.File(directory, FILE_NAME).isFile()
        ? List.of()
        : List.of(
            "-XX:SharedArchiveFile=" + Path.of(directory, FILE_NAME).toAbsolutePath(),
            "-Xlog:cds*=off");
  }
}
