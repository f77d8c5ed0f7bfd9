import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Builds {@code lib/} in the checkout that is its argument, unless that is newer than all that it
 * is made from. The scripts run this file before anything has been built, so it uses only the JDK.
 */
final class BuildIfStale {
  private static final List<String> MAVEN_ARGUMENTS =
      List.of("-B", "-q", "-Dquick", "-pl", "compat/mpj-starter", "-am", "package");

  private final File checkout;

  /** The build writes this jar every time, after all that a job needs. */
  private final File stamp;

  /** Exists from the start of a build until its success, so that a killed one is repeated. */
  private final File unfinished;

  private BuildIfStale(File checkout) {
    this.checkout = checkout;
    stamp = new File(checkout, "lib/huddle-cli.jar");
    unfinished = new File(checkout, "lib/.unfinished");
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    BuildIfStale build = new BuildIfStale(new File(args[0]).getCanonicalFile());
    if (build.isStale()) {
      build.runLocked();
    }
  }

  private boolean isStale() {
    return unfinished.exists()
        || !stamp.exists()
        || isNewer(new File(checkout, "pom.xml"))
        || hasNewerModule(checkout)
        || hasNewerModule(new File(checkout, "compat"));
  }

  private boolean hasNewerModule(File parent) {
    for (File module : children(parent)) {
      if (isNewer(new File(module, "pom.xml")) || isNewer(new File(module, "src/main"))) {
        return true;
      }
    }
    return false;
  }

  /** Directories count too, since removing or renaming a file changes only them. */
  private boolean isNewer(File tree) {
    long built = stamp.lastModified();
    for (File child : children(tree)) {
      if (child.isDirectory() ? isNewer(child) : child.lastModified() > built) {
        return true;
      }
    }
    return tree.lastModified() > built;
  }

  private static List<File> children(File directory) {
    File[] files = directory.listFiles();
    return files == null ? List.of() : List.of(files);
  }

  private void runLocked() throws IOException, InterruptedException {
    Path lib = stamp.toPath().getParent();
    lib.toFile().mkdir();
    if (!Files.isWritable(lib)) {
      fail(checkout + " has to be built, and is not writable.");
    }
    // The system releases this lock however its holder ends.
    try (FileChannel lock = FileChannel.open(lib.resolve(".lock"), CREATE, WRITE)) {
      lock.lock();
      if (isStale()) {
        runMaven();
      }
    }
  }

  private void runMaven() throws IOException, InterruptedException {
    Path began = Files.writeString(unfinished.toPath(), "building");
    Process maven = startMaven();
    System.err.println("huddle: building...");
    maven.getOutputStream().close();
    byte[] log = maven.getInputStream().readAllBytes();
    if (maven.waitFor() != 0) {
      System.err.writeBytes(log);
      fail("the build failed.");
    }
    // A file that was saved during the build is then still newer.
    Files.setLastModifiedTime(stamp.toPath(), Files.getLastModifiedTime(began));
    Files.delete(began);
  }

  private Process startMaven() {
    // Maven's directory has both files, and only one of them is a command of this system.
    String name = File.separatorChar == '/' ? "mvn" : "mvn.cmd";
    ProcessBuilder maven = new ProcessBuilder(name).directory(checkout).redirectErrorStream(true);
    maven.command().addAll(MAVEN_ARGUMENTS);
    try {
      return maven.start();
    } catch (IOException absent) {
      throw fail("building this checkout takes Maven, and there is no mvn on the PATH.");
    }
  }

  private static AssertionError fail(String reason) {
    System.err.println("huddle: " + reason);
    System.exit(1);
    return new AssertionError(reason);
  }
}
