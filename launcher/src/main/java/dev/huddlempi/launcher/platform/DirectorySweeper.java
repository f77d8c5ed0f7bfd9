package dev.huddlempi.launcher.platform;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * A small process that deletes a job's directory after the job's last process has ended. Windows
 * lets nobody delete a file that is open or mapped, so no process of the job can do that itself.
 */
public final class DirectorySweeper {
  private static final int ATTEMPTS = 100;
  private static final long PAUSE_MILLIS = 100;

  private DirectorySweeper() {}

  /** Starts the process if the directory is still there, unless some other process has done so. */
  public static void startIfLeft(Path directory) {
    if (!Files.exists(directory)) {
      return;
    }
    try {
      Files.createFile(directory.resolve(JobDirectory.SWEEPER_MARK));
      Path jar =
          Path.of(
              DirectorySweeper.class.getProtectionDomain().getCodeSource().getLocation().toURI());
      Executables.javaWithoutUserOptions(
              jar.toString(), DirectorySweeper.class.getName(), directory.toString())
          // Windows would keep the user from deleting this process's working directory.
          .directory(directory.resolveSibling("").toFile())
          .redirectOutput(Redirect.DISCARD)
          .redirectError(Redirect.DISCARD)
          .start();
    } catch (IOException | URISyntaxException notNeededOrImpossible) {
      // If the directory stays, the user's next job deletes it.
    }
  }

  public static void main(String[] args) throws InterruptedException {
    Path directory = Path.of(args[0]);
    for (int attempt = 0; attempt < ATTEMPTS && Files.exists(directory); attempt++) {
      Thread.sleep(PAUSE_MILLIS);
      JobDirectory.delete(directory);
    }
  }
}
