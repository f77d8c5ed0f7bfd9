package dev.huddlempi.launcher;

import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;

/** Where every rank starts. The arguments are the program's main class, then the program's own. */
public final class RankMain {
  private RankMain() {}

  public static void main(String[] args) {
    RankProcess process = RankProcess.current().orElseThrow();
    try {
      process.lifeline().start();
    } catch (IllegalStateException shuttingDown) {
      // The job ended while this rank was starting, and the JVM is about to halt.
      process.lifeline().watch();
    }
    UncaughtExceptions uncaught = new UncaughtExceptions(process);
    Thread.setDefaultUncaughtExceptionHandler(uncaught);
    try {
      MainMethod.find(args[0]).invoke(Arrays.copyOfRange(args, 1, args.length));
    } catch (LaunchException e) {
      process.fail(ExitStatus.FAILURE, "huddle: " + e.getMessage());
    } catch (InvocationTargetException e) {
      uncaught.mainThrew(e.getTargetException());
    } catch (Error e) {
      // A static initialiser's failure is not wrapped.
      uncaught.mainThrew(e);
    }
  }
}
