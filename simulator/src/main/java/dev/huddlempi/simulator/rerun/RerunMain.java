package dev.huddlempi.simulator.rerun;

import static dev.huddlempi.simulator.protocol.RankControl.FILE;
import static dev.huddlempi.simulator.protocol.RankControl.RANK;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.rank.MainMethod;
import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.Mode;
import dev.huddlempi.simulator.protocol.Pause;
import dev.huddlempi.simulator.protocol.RankControl;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Properties;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinWorkerThread;

/**
 * The main class of an explored program's ranks. It runs the program whenever the coordinator
 * begins a run, and ends once a run has left something that would reach the next one. The arguments
 * are whether to show the output, the program's main class, and then the program's own.
 */
final class RerunMain {
  private RerunMain() {}

  public static void main(String[] args) throws Throwable {
    RankProcess process = RankProcess.current().orElseThrow();
    RecordedInput input = new RecordedInput(process.directory().orElseThrow());
    boolean shown = Boolean.parseBoolean(args[0]);
    PrintStream errors = System.err;
    Properties properties = System.getProperties();
    Locale locale = Locale.getDefault();
    for (long run = 1; awaitRun(run); run++) {
      System.setIn(input.fromStart());
      System.setOut(shown ? System.out : ReportedOutput.printer());
      System.setErr(errors);
      System.setProperties((Properties) properties.clone());
      Locale.setDefault(locale);
      TimeZone.setDefault(null);
      Thread.currentThread().setContextClassLoader(new FreshClasses());
      try {
        MainMethod.find(args[1]).invoke(Arrays.copyOfRange(args, 2, args.length));
      } catch (InvocationTargetException e) {
        throw e.getTargetException();
      } catch (LaunchException e) {
        process.fail(ExitStatus.FAILURE, "huddle: " + e.getMessage());
      }
      RankRuntime runtime = RankRuntime.current();
      if (hasOtherThreads() || runtime == null || runtime.process.running || !runtime.endTest()) {
        return;
      }
      System.out.flush();
      RankControl.tell(Event.Type.FINISHED);
      FILE.setDone(RANK);
    }
  }

  /** Returns false if there will be no such run. */
  private static boolean awaitRun(long number) {
    Thread.interrupted();
    Pause pause = new Pause();
    while (FILE.run() < number) {
      if (FILE.mode() == Mode.ENDED) {
        return false;
      }
      pause.run();
    }
    return true;
  }

  /** Whether a thread that the program has started still runs after a moment to end. */
  private static boolean hasOtherThreads() throws InterruptedException {
    Thread.interrupted();
    Thread[] threads = new Thread[2 * Thread.activeCount()];
    int count = Thread.enumerate(threads);
    for (Thread thread : Arrays.copyOf(threads, count)) {
      if (thread != Thread.currentThread()
          && !thread.getName().startsWith("huddle-")
          && !(thread instanceof ForkJoinWorkerThread)) {
        thread.join(20);
        if (thread.isAlive()) {
          return true;
        }
      }
    }
    return false;
  }
}
