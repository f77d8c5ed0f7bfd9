package dev.huddlempi.launcher.process;

import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.platform.ChildProcesses;
import dev.huddlempi.launcher.platform.RankStatusFile;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import java.io.IOException;
import java.util.concurrent.TimeUnit;

/** A started rank, as its launcher sees it. */
public record RunningRank(int number, Program program, Process process) {
  /** A JVM that takes longer has read its options, and may be waiting for a debugger. */
  private static final int START_MILLIS = 2_000;

  /** Waits until the rank's JVM is up, and returns whether it failed instead. */
  public boolean failsToStart(RankStatusFile roster) throws IOException, InterruptedException {
    for (int waited = 0; waited < START_MILLIS && roster.notice(number) == Notice.NONE; waited++) {
      if (process.waitFor(1, TimeUnit.MILLISECONDS)) {
        return process.exitValue() != 0 && roster.notice(number) == Notice.NONE;
      }
    }
    return false;
  }

  /** Signals through the handle, because a {@link Process} would also close unread output. */
  void askToEnd() {
    if (process.isAlive() && !(process instanceof ThreadRank)) {
      ChildProcesses.killDescendants(process.toHandle());
      process.toHandle().destroy();
    }
  }

  void kill() {
    if (process instanceof ThreadRank) {
      process.destroy();
    } else if (process.isAlive()) {
      process.toHandle().destroyForcibly();
    }
  }
}
