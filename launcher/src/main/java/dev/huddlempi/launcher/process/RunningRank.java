package dev.huddlempi.launcher.process;

import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.platform.ChildProcesses;
import dev.huddlempi.launcher.platform.JobDirectory;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.RankState;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** A started rank, as its launcher sees it. */
public record RunningRank(
    JobDirectory directory, JobSegment segment, int number, Program program, Process process) {
  /** A JVM that takes longer has accepted its options, and may be waiting for a debugger. */
  private static final int START_MILLIS = 2_000;

  public boolean isAlive() {
    return process.isAlive();
  }

  public RankState state() {
    return segment.state(number);
  }

  public Notice notice() throws IOException {
    return directory.statusFile().read(number);
  }

  /** Waits until the rank's JVM is up, and returns whether it failed instead. */
  public boolean failsToStart() throws IOException, InterruptedException {
    for (int waited = 0; waited < START_MILLIS && notice() == Notice.NONE; waited++) {
      if (process.waitFor(1, TimeUnit.MILLISECONDS)) {
        return process.exitValue() != 0 && notice() == Notice.NONE;
      }
    }
    return false;
  }

  /**
   * Has the rank run its shutdown hooks and exit. A signal goes through the handle, because {@link
   * Process#destroy} would also close unread output.
   */
  void askToEnd() {
    if (!isAlive() || process instanceof ThreadRank) {
      return;
    }
    ChildProcesses.killDescendants(process.toHandle());
    if (process.supportsNormalTermination()) {
      process.toHandle().destroy();
      return;
    }
    try {
      directory.statusFile().requestExit();
    } catch (IOException unwritable) {
      // The rank is killed a little later, without its shutdown hooks.
    }
  }

  void kill() {
    if (process instanceof ThreadRank) {
      process.destroy();
    } else if (isAlive()) {
      process.toHandle().destroyForcibly();
    }
  }
}
