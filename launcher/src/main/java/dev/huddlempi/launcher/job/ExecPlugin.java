package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.CurrentCommandLine;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.platform.OwnArguments;
import java.util.List;

/**
 * A program under {@code mvn exec:java}, which calls {@code main} on a thread of Maven's own JVM.
 * That JVM must outlive the job, since it may have further goals to run.
 */
final class ExecPlugin {
  private static final String PACKAGE = "org.codehaus.mojo.exec.";

  private ExecPlugin() {}

  static boolean runsThisThread() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    return group != null && group.getClass().getName().startsWith(PACKAGE);
  }

  /** The plugin names its thread group after the main class. */
  static CurrentCommandLine commandLine() throws LaunchException {
    String mainClass = Thread.currentThread().getThreadGroup().getName();
    List<String> arguments =
        OwnArguments.fromMainFrame()
            .orElseThrow(
                () ->
                    new LaunchException(
                        "under mvn exec:java, Init must be called within main(String[] args)"));
    return new CurrentCommandLine(
        JavaCommand.Form.CLASS, mainClass.substring(mainClass.indexOf('/') + 1), arguments);
  }

  /**
   * What unwinds {@code main}, whose work the ranks have done. The plugin takes a ThreadDeath for a
   * normal end, and fails the build for any other error. A program does not catch either by
   * mistake.
   */
  @SuppressWarnings("removal")
  static Error endOfProgram(int status) {
    return status == 0 ? new ThreadDeath() : new JobFailed(status);
  }

  private static final class JobFailed extends Error {
    private static final long serialVersionUID = 1;

    JobFailed(int status) {
      super("the MPI job has ended with status " + status, null, false, false);
    }
  }
}
