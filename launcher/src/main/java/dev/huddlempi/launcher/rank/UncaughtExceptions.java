package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fails the job for an exception that ends any of a rank's threads. */
final class UncaughtExceptions implements Thread.UncaughtExceptionHandler {
  private static final int RESERVE_BYTES = 512 * 1024;

  private final RankProcess process;

  /** Released to make room for the report when the heap is full. */
  @SuppressWarnings("UnusedVariable")
  private byte @Nullable [] reserve = new byte[RESERVE_BYTES];

  /** Resolved early, since resolving a class needs memory that a full heap lacks. */
  private final Class<?> outOfMemory = OutOfMemoryError.class;

  UncaughtExceptions(RankProcess process) {
    this.process = process;
  }

  /** Calls the program's own handler first, if it has one, as {@code java} would. */
  void mainThrew(Throwable thrown) {
    reserve = null;
    Thread main = Thread.currentThread();
    try {
      main.getUncaughtExceptionHandler().uncaughtException(main, thrown);
    } finally {
      uncaughtException(main, thrown);
    }
  }

  /** Never returns, so a second thread that fails waits here and cannot cut the report short. */
  @Override
  public synchronized void uncaughtException(Thread thread, Throwable thrown) {
    reserve = null;
    try {
      if (outOfMemory.isInstance(thrown)) {
        // Other threads may use up the reserve, so first send a notice, which needs no memory.
        process.lifecycle().tellLauncher(Notice.OUT_OF_MEMORY);
      }
      dropLauncherFrames(thrown, Collections.newSetFromMap(new IdentityHashMap<>()));
      StringWriter trace = new StringWriter();
      thrown.printStackTrace(new PrintWriter(trace));
      if (isCuredByLargerHeap(thrown)) {
        trace.append(
            "Rank "
                + process.rank()
                + " ran out of memory. Its heap is limited to "
                + (Runtime.getRuntime().maxMemory() >> 20)
                + " MiB, which -Xmx changes.");
      }
      process.fail(
          Outcome.EXCEPTION,
          ExitStatus.FAILURE,
          "rank " + process.rank() + ": Exception in thread \"" + thread.getName() + "\" " + trace);
    } finally {
      // Reached only if no report could be made. The launcher then names the rank.
      process.lifecycle().halt(ExitStatus.FAILURE);
    }
  }

  /** The JVM throws the same error for too many threads, or for too long an array. */
  private static boolean isCuredByLargerHeap(Throwable thrown) {
    String message = String.valueOf(thrown.getMessage());
    return thrown instanceof OutOfMemoryError
        && (message.contains("heap space")
            || message.contains("GC overhead")
            || message.contains("buffer memory"));
  }

  private static void dropLauncherFrames(@Nullable Throwable thrown, Set<Throwable> seen) {
    if (thrown == null || !seen.add(thrown)) {
      return;
    }
    StackTraceElement[] frames = thrown.getStackTrace();
    int end = frames.length;
    boolean fromMain = false;
    while (end > 0 && isLauncherFrame(frames[end - 1])) {
      fromMain |= frames[--end].getClassName().equals(RankMain.class.getName());
    }
    if (fromMain) {
      thrown.setStackTrace(Arrays.copyOf(frames, end));
    }

    dropLauncherFrames(thrown.getCause(), seen);
    for (Throwable suppressed : thrown.getSuppressed()) {
      dropLauncherFrames(suppressed, seen);
    }
  }

  private static boolean isLauncherFrame(StackTraceElement frame) {
    return "java.base".equals(frame.getModuleName())
        || frame
            .getClassName()
            .matches("dev\\.huddlempi\\.[\\w.]+\\.(RankMain|MainMethod|ClusterRank|RerunMain)");
  }
}
