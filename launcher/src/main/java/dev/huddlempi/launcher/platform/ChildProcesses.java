package dev.huddlempi.launcher.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Kills the processes that ranks have started. The JDK finds the descendants of a living process on
 * any system. Orphans are found only on systems with {@code /proc}, by a mark that they inherit
 * from their rank in an environment variable.
 */
public final class ChildProcesses {
  public static final String MARK_VARIABLE = "HUDDLE_JOB";

  /** The times of the entries in {@code /proc} come from a coarser clock than Java's. */
  private static final long CLOCK_SLACK_MILLIS = 2_000;

  private ChildProcesses() {}

  /** What the marks of all ranks of a job start with. */
  public static String mark(Path jobDirectory) {
    return jobDirectory.getFileName() + ":";
  }

  public static String mark(Path jobDirectory, int rank) {
    return mark(jobDirectory) + rank + ":";
  }

  public static void killDescendants(ProcessHandle process) {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
  }

  /** Kills every other process that has the mark. Processes older than the job are not read. */
  public static void killMarked(String mark, long startMillis) {
    String[] names = new File("/proc").list();
    if (names == null) {
      return;
    }
    for (String name : names) {
      if (Character.isDigit(name.charAt(0))
          && new File("/proc", name).lastModified() >= startMillis - CLOCK_SLACK_MILLIS
          && hasMark(name, mark)) {
        Optional<ProcessHandle> process = ProcessHandle.of(Long.parseLong(name));
        if (process.isPresent() && !process.get().equals(ProcessHandle.current())) {
          killDescendants(process.get());
          process.get().destroyForcibly();
        }
      }
    }
  }

  private static boolean hasMark(String pid, String mark) {
    try (InputStream environment = new FileInputStream("/proc/" + pid + "/environ")) {
      String variables = "\0" + new String(environment.readAllBytes(), ISO_8859_1);
      return variables.contains("\0" + MARK_VARIABLE + "=" + mark);
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }
}
