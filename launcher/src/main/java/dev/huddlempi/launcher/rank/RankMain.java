package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.Encodings;
import dev.huddlempi.launcher.platform.RankStatusFile;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.IntConsumer;

/** Where every rank starts. The arguments are the program's main class, then the program's own. */
public final class RankMain {
  private RankMain() {}

  public static void main(String[] args) {
    // This comes first, because RankProcess keeps the current System.err for failure reports.
    LoggedStream.install();
    RankProcess process = RankProcess.current().orElseThrow();
    try {
      process.lifecycle().start();
    } catch (IllegalStateException shuttingDown) {
      // The job ended while this rank was starting, and the JVM is about to halt.
      process.lifecycle().awaitTermination();
    }
    EarlyInputGuard.install(process);
    runInOwnJvm(process, args);
  }

  /** Where a rank starts under an external launcher, once it has joined that launcher's job. */
  public static void runInExternalJob(int rank, RankLifecycle lifecycle, String[] args) {
    runInOwnJvm(RankProcess.install(Optional.empty(), rank, lifecycle, System.err), args);
  }

  private static void runInOwnJvm(RankProcess process, String[] args) {
    UncaughtExceptions uncaught = new UncaughtExceptions(process);
    Thread.setDefaultUncaughtExceptionHandler(uncaught);
    runProgram(process, uncaught, args);
  }

  /** Where a rank starts that is a thread. {@code ThreadRank} calls this by reflection. */
  public static void runAsThread(
      Path directory, int rank, IntConsumer exit, OutputStream report, String[] args)
      throws IOException, InterruptedException {
    ThreadLifecycle lifecycle = new ThreadLifecycle(rank, new RankStatusFile(directory), exit);
    RankProcess process =
        RankProcess.install(
            Optional.of(directory),
            rank,
            lifecycle,
            new PrintStream(report, true, Encodings.of(Encodings.STDERR)));
    lifecycle.run(() -> runProgram(process, new UncaughtExceptions(process), args));
  }

  private static void runProgram(RankProcess process, UncaughtExceptions uncaught, String[] args) {
    try {
      MainMethod.find(args[0]).invoke(Arrays.copyOfRange(args, 1, args.length));
    } catch (LaunchException e) {
      process.fail(ExitStatus.FAILURE, "huddle: " + e.getMessage());
    } catch (InvocationTargetException e) {
      uncaught.mainThrew(e.getTargetException());
    } catch (Error e) {
      // A static initialiser's failure is not wrapped in an InvocationTargetException.
      uncaught.mainThrew(e);
    }
  }
}
