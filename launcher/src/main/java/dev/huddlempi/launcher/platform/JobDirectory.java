package dev.huddlempi.launcher.platform;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * The private directory, {@code huddle-<launcher's pid>-<random>}, of all of a job's files. A
 * spawned job's directory has the name of the initial job's, followed by a dot and a number.
 */
public final class JobDirectory implements Closeable {
  /** The file that says that a {@link DirectorySweeper} has been started. */
  static final String SWEEPER_MARK = "sweeper";

  private static final String PREFIX = "huddle-";
  private static final String OWN_PREFIX = PREFIX + ProcessHandle.current().pid() + "-";

  /**
   * Ranks bind Unix-domain sockets in the directory, whose paths may have about 100 bytes. Under a
   * longer parent they do without, and wake more slowly.
   */
  private static final int MAX_PARENT_BYTES = 60;

  /** A younger directory without a segment may belong to a launcher that is still starting. */
  private static final long SET_UP_MILLIS = 60_000;

  /** A rank that has not yet seen the job's end may add a file while the others are deleted. */
  private static final int DELETE_ATTEMPTS = 3;

  /** How long to wait after a garbage collection for the JVM to unmap the collected buffers. */
  private static final long UNMAP_NANOS = 50_000_000;

  private final Path path;
  private final RankStatusFile statusFile;

  private JobDirectory(Path path) throws IOException {
    this.path = Files.createDirectory(path, permissions(path, "rwx------"));
    try {
      createFile(RankStatusFile.FILE_NAME);
      statusFile = new RankStatusFile(path);
      statusFile.lock();
    } catch (IOException e) {
      delete(path);
      throw e;
    }
  }

  /** Where a job's directory may be, best first. */
  public static List<Path> usualParents() {
    List<Path> parents = new ArrayList<>();
    List<Path> tooLong = new ArrayList<>();
    String memory = OperatingSystem.IS_WINDOWS ? null : "/dev/shm";
    String[] names = {memory, System.getenv("TMPDIR"), System.getProperty("java.io.tmpdir")};
    for (String name : names) {
      if (name != null && new File(name).isDirectory()) {
        Path parent = Path.of(name).toAbsolutePath();
        (parent.toString().getBytes(UTF_8).length > MAX_PARENT_BYTES ? tooLong : parents)
            .add(parent);
      }
    }
    parents.addAll(tooLong);
    return parents;
  }

  public static String freshName() {
    return OWN_PREFIX
        + Integer.toString(ThreadLocalRandom.current().nextInt(Integer.MAX_VALUE), 36);
  }

  public String spawnedName(int number) {
    return path.getFileName() + "." + number;
  }

  /** The directory name of the job that this job's launcher started first. */
  public static String initialJobName(Path job) {
    return job.toFile().getName().split("\\.", 2)[0];
  }

  public static boolean isJobName(String name) {
    return name.matches(PREFIX + "\\d+-[0-9a-z]+(\\.\\d+)?");
  }

  public static boolean isOfSameUser(Path other, Path own) throws IOException {
    return Files.isDirectory(other, NOFOLLOW_LINKS)
        && Files.getOwner(other, NOFOLLOW_LINKS).equals(Files.getOwner(own));
  }

  /** Makes a directory in the first parent with room. It also deletes dead jobs' directories. */
  public static JobDirectory create(String name, List<Path> parents, long bytes)
      throws LaunchException {
    StringBuilder refusals = new StringBuilder();
    for (Path parent : parents) {
      try {
        return createIn(parent, name, parents, bytes);
      } catch (IOException e) {
        refusals.append("\n  ").append(parent).append(": ");
        refusals.append(e.getClass() == IOException.class ? e.getMessage() : e);
      }
    }
    throw new LaunchException(
        "found no place for the job's "
            + Math.max(1, bytes >> 20)
            + " MiB of shared memory. Make room, use fewer ranks, or set TMPDIR."
            + refusals);
  }

  private static JobDirectory createIn(Path parent, String name, List<Path> allParents, long bytes)
      throws IOException {
    JobDirectory directory = new JobDirectory(parent.resolve(name));
    for (Path other : allParents) {
      directory.deleteAbandoned(other);
    }
    long room = parent.toFile().getUsableSpace();
    if (room < bytes) {
      directory.close();
      throw new IOException("only " + (room >> 20) + " MiB are free");
    }
    return directory;
  }

  private static FileAttribute<?>[] permissions(Path path, String mode) {
    return path.getFileSystem().supportedFileAttributeViews().contains("posix")
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(mode))
        }
        : new FileAttribute<?>[0];
  }

  public Path path() {
    return path;
  }

  public RankStatusFile statusFile() {
    return statusFile;
  }

  public Path createFile(String name) throws IOException {
    return createPrivateFile(path.resolve(name));
  }

  public static Path createPrivateFile(Path file) throws IOException {
    return Files.createFile(file, permissions(file, "rw-------"));
  }

  /** Deletes what this user's jobs left when all their processes were killed at once. */
  private void deleteAbandoned(Path parent) {
    for (String name : names(parent)) {
      // Opening and closing the status file of one of this JVM's jobs would release its lock.
      if (name.startsWith(PREFIX) && !name.startsWith(OWN_PREFIX)) {
        Path other = parent.resolve(name);
        if (isAbandoned(other)) {
          delete(other);
        }
      }
    }
  }

  private boolean isAbandoned(Path other) {
    try {
      if (!isOfSameUser(other, path)) {
        return false;
      }
      long age = System.currentTimeMillis() - other.toFile().lastModified();
      if (age < SET_UP_MILLIS && !Files.exists(other.resolve(JobSegment.FILE_NAME))) {
        return false;
      }
      try (RankStatusFile theirs = new RankStatusFile(other)) {
        return !theirs.isLauncherAlive() && isJobName(other.toFile().getName());
      }
    } catch (IOException notOfAJob) {
      return false;
    }
  }

  /**
   * Deletes as much as it can. The status file goes last, since without it no later launcher would
   * recognise the rest as an abandoned job.
   */
  public static void delete(Path directory) {
    for (int attempt = 0; attempt < DELETE_ATTEMPTS && directory.toFile().exists(); attempt++) {
      boolean emptied = true;
      for (String name : names(directory)) {
        emptied &=
            name.equals(RankStatusFile.FILE_NAME)
                || name.equals(SWEEPER_MARK)
                || deleteTree(directory.resolve(name));
      }
      if (emptied && deleteTree(directory.resolve(RankStatusFile.FILE_NAME))) {
        deleteTree(directory);
      }
    }
  }

  /**
   * Deletes the directory on Windows, which keeps a file for as long as it is mapped. Only a
   * garbage collection ends a mapping, so the job's objects must be unreachable by now.
   */
  public static void deleteOnceUnmapped(Path directory) {
    for (int attempt = 0; attempt < DELETE_ATTEMPTS && directory.toFile().exists(); attempt++) {
      System.gc();
      LockSupport.parkNanos(UNMAP_NANOS);
      delete(directory);
    }
    DirectorySweeper.startIfLeft(directory);
  }

  /** Follows no link, and returns whether all is gone. */
  public static boolean deleteTree(Path root) {
    if (root.toFile().isDirectory() && !Files.isSymbolicLink(root)) {
      for (String name : names(root)) {
        deleteTree(root.resolve(name));
      }
    }
    return root.toFile().delete() || !root.toFile().exists();
  }

  public static String[] names(Path directory) {
    String[] names = directory.toFile().list();
    return names == null ? new String[0] : names;
  }

  @Override
  public void close() {
    try {
      statusFile.close();
    } catch (IOException e) {
      // Nothing in the file is needed any more.
    }
    delete(path);
  }
}
