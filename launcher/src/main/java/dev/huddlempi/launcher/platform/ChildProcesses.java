package dev.huddlempi.launcher.platform;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Ends the processes that ranks have started. Those whose parent lives are found on any system.
 * Orphans are found where {@code /proc} shows the mark that they inherited in their environment.
 */
public final class ChildProcesses {
  public static final String MARK_VARIABLE = "HUDDLE_JOB";

  /** File times come from a coarser clock. */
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

  /** Kills every other process with the mark. Knowing when the job began spares reading most. */
  public static void killMarked(String mark, long beganMillis) {
    String[] names = new File("/proc").list();
    if (names == null) {
      return;
    }
    for (String name : names) {
      if (Character.isDigit(name.charAt(0))
          && new File("/proc", name).lastModified() >= beganMillis - CLOCK_SLACK_MILLIS
          && carries(name, mark)) {
        Optional<ProcessHandle> process = ProcessHandle.of(Long.parseLong(name));
        if (process.isPresent() && !process.get().equals(ProcessHandle.current())) {
          killDescendants(process.get());
          process.get().destroyForcibly();
        }
      }
    }
  }

  private static boolean carries(String pid, String mark) {
    try (InputStream environment = new FileInputStream("/proc/" + pid + "/environ")) {
      String variables = "\0" + new String(environment.readAllBytes(), ISO_8859_1);
      return variables.contains("\0" + MARK_VARIABLE + "=" + mark);
    } catch (IOException goneOrNotOurs) {
      return false;
    }
  }
}
