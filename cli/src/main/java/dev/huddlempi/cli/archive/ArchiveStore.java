package dev.huddlempi.cli.archive;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.jvm.ClassArchive;
import dev.huddlempi.launcher.platform.ArgumentFile;
import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the class archives in {@code lib/archives/}: a directory for each JDK that has run this
 * build, and the options by which the scripts give the launcher the archive of the latest JDK.
 */
public final class ArchiveStore {
  private static final Path STORE = Dialect.LIB.resolve("archives");
  private static final String OPTIONS_FILE = "launcher.args";
  private static final String LOCK_FILE = "lock";

  private ArchiveStore() {}

  /** Has this launcher's ranks use the archives of its JDK. With {@code make}, makes them first. */
  public static void use(boolean make) throws InterruptedException {
    String build = "-" + Dialect.CLI_JAR.toFile().lastModified();
    String jdk = System.getProperty("java.home") + System.getProperty("java.vm.version") + STORE;
    Path directory = STORE.resolve(Integer.toHexString(jdk.hashCode()) + build);
    String before = System.setProperty(ClassArchive.DIRECTORY_PROPERTY, directory.toString());
    if (make && !directory.toString().equals(before)) {
      try {
        update(directory, build);
      } catch (IOException readOnly) {
        // Archives only shorten the start of a job.
      }
    }
  }

  private static void update(Path directory, String build)
      throws IOException, InterruptedException {
    try (FileChannel lock =
        FileChannel.open(Files.createDirectories(STORE).resolve(LOCK_FILE), CREATE, WRITE)) {
      lock.lock();
      for (String name : JobDirectory.names(STORE)) {
        if (!name.endsWith(build) && !name.equals(LOCK_FILE) && !name.equals(OPTIONS_FILE)) {
          JobDirectory.delete(STORE.resolve(name));
        }
      }
      if (!Files.exists(directory)) {
        Path drafts =
            Files.createDirectory(STORE.resolve("drafts" + ProcessHandle.current().pid()));
        new Archiver(drafts).archive();
        Files.move(drafts, directory, ATOMIC_MOVE);
      }
      List<String> options = new ArrayList<>();
      options.add("-D" + ClassArchive.DIRECTORY_PROPERTY + "=" + directory);
      if (Files.exists(directory.resolve(Archiver.LAUNCHER_FILE))) {
        options.addAll(ClassArchive.optionsFor(directory.resolve(Archiver.LAUNCHER_FILE)));
      }
      // The move is atomic because a script may be starting another launcher.
      Path draft = Files.write(directory.resolve(OPTIONS_FILE), ArgumentFile.encode(options));
      Files.move(draft, STORE.resolve(OPTIONS_FILE), ATOMIC_MOVE);
    }
  }
}
