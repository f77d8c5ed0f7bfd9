package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.platform.ChildProcesses;
import dev.huddlempi.launcher.platform.DirectorySweeper;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.launcher.platform.OperatingSystem;
import dev.huddlempi.launcher.platform.RankStatusFile;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The lifecycle of a rank that is a process of Huddle's launcher. If the launcher dies, the rank
 * deletes the job's files and ends.
 *
 * <p>A thread polls the launcher's file lock, since one that blocked on it in native code would
 * delay the JVM's exit by 300 ms.
 */
final class ProcessLifecycle implements RankLifecycle {
  private static final long POLL_MILLIS = 250;

  private final Path directory;
  private final int rank;
  private @Nullable RankStatusFile statusFile;
  private boolean started;
  private volatile boolean exitCalledByHuddle;

  ProcessLifecycle(Path directory, int rank) {
    this.directory = directory;
    this.rank = rank;
  }

  @Override
  public synchronized void start() {
    if (started) {
      return;
    }
    started = true;
    tellLauncher(Notice.STARTED);
    // The thread is outside the program's group, whose threads a program may count or interrupt.
    Thread monitor =
        new Thread(rootGroup(), "huddle-launcher-monitor") {
          @Override
          public void run() {
            awaitTermination();
          }
        };
    monitor.setDaemon(true);
    monitor.start();
    atExit(
        new Thread("huddle-exit") {
          @Override
          public void run() {
            if (!isSignalled()) {
              tellLauncher(
                  !exitCalledByHuddle && isExitCalled() ? Notice.EXIT_CALLED : Notice.EXITING);
            }
            endIfOrphaned();
          }
        });
  }

  @Override
  public void awaitTermination() {
    while (true) {
      try {
        OperatingSystem.sleepWithFineTimer(POLL_MILLIS);
        endIfOrphaned();
        if (statusFile().isExitRequested()) {
          exitCalledByHuddle = true;
          System.exit(ExitStatus.FAILURE);
        }
      } catch (InterruptedException | IOException | OutOfMemoryError passing) {
        // The program may yet recover, and must then still end with its launcher.
      }
    }
  }

  @Override
  public void atExit(Thread hook) {
    Runtime.getRuntime().addShutdownHook(hook);
  }

  @Override
  public void exit() {
    exitCalledByHuddle = true;
    RankLifecycle.super.exit();
  }

  @Override
  public void halt(int status) {
    Runtime.getRuntime().halt(status);
  }

  @Override
  public void tellLauncher(Notice notice) {
    try {
      statusFile().write(rank, notice);
    } catch (IOException e) {
      endIfOrphaned();
    }
  }

  @Override
  public void endIfOrphaned() {
    if (isLauncherAlive()) {
      return;
    }
    try {
      JobDirectory.delete(directory);
      ChildProcesses.killDescendants(ProcessHandle.current());
      ChildProcesses.killMarked(ChildProcesses.mark(directory, rank), 0);
      DirectorySweeper.startIfLeft(directory);
    } finally {
      Runtime.getRuntime().halt(1);
    }
  }

  private boolean isLauncherAlive() {
    try {
      return statusFile().isLauncherAlive();
    } catch (IOException e) {
      // Either another rank has cleaned up already, or this one is out of file descriptors.
      return directory.resolve(RankStatusFile.FILE_NAME).toFile().exists();
    }
  }

  private synchronized RankStatusFile statusFile() throws IOException {
    if (statusFile == null) {
      statusFile = new RankStatusFile(directory);
    }
    return statusFile;
  }

  /** The JVM shuts down for a signal on a thread that it names after the signal. */
  private static boolean isSignalled() {
    for (Thread thread : threads(false)) {
      if (thread.getName().startsWith("SIG") && thread.getName().endsWith(" handler")) {
        return true;
      }
    }
    return false;
  }

  /** A thread that has called {@code System.exit} stays in that call while the hooks run. */
  private static boolean isExitCalled() {
    for (Thread thread : threads(true)) {
      if (thread.getThreadGroup() != rootGroup() && thread != Thread.currentThread()) {
        for (StackTraceElement frame : thread.getStackTrace()) {
          if (frame.getMethodName().equals("exit")
              && frame.getClassName().equals(Runtime.class.getName())) {
            return true;
          }
        }
      }
    }
    return false;
  }

  private static Thread[] threads(boolean inAllGroups) {
    Thread[] threads = new Thread[2 * rootGroup().activeCount()];
    return Arrays.copyOf(threads, rootGroup().enumerate(threads, inAllGroups));
  }

  private static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
