package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.ExitStatus;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.launcher.jvm.CurrentCommandLine;
import dev.huddlempi.launcher.jvm.CurrentJvm;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.jvm.JobProperties;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.jvm.RunnableJar;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.platform.OperatingSystem;
import dev.huddlempi.launcher.protocol.RankEnvironment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Makes a program that was started with plain {@code java} the launcher of its own job. */
public final class SelfLaunch {
  /**
   * Packages of test runners and shells. Their {@code main} is not the user's program, so it must
   * not be started as ranks.
   */
  private static final List<String> OTHER_MAINS =
      List.of("org.junit.", "junit.", "org.testng.", "net.jqwik.", "jdk.jshell.");

  private SelfLaunch() {}

  private static final String USE_LAUNCH = "Mpi.launch starts ranks from any JVM";

  /**
   * Runs this JVM's program on ranks, and exits with the job's status.
   *
   * @param passed the arguments that the program gave to Init
   * @throws LaunchException if this JVM runs no program that could be started again
   */
  public static void run(Convention convention, List<String> passed) throws LaunchException {
    checkRunsProgram();
    if (ExecPlugin.runsThisThread()) {
      throw ExecPlugin.endOfProgram(launchAndReport(ExecPlugin.commandLine(), convention));
    }
    if (!ClassLoader.getSystemClassLoader().equals(SelfLaunch.class.getClassLoader())) {
      throw new LaunchException(
          "Huddle is not on this JVM's own class path. Start the program with java or huddle run. "
              + USE_LAUNCH);
    }
    // Halting skips the program's shutdown hooks. The ranks have run them, and in this JVM they
    // could call MPI or wait for Init.
    Runtime.getRuntime().halt(launchAndReport(CurrentCommandLine.read(passed), convention));
  }

  private static int launchAndReport(CurrentCommandLine command, Convention convention) {
    System.out.flush();
    try {
      return launch(command, convention);
    } catch (LaunchException e) {
      System.err.println("huddle: " + e.getMessage());
    } catch (InterruptedException e) {
      System.err.println("huddle: the job was ended by an interrupt of the thread that started it");
    }
    return ExitStatus.FAILURE;
  }

  private static void checkRunsProgram() throws LaunchException {
    for (StackTraceElement[] stack : Thread.getAllStackTraces().values()) {
      for (StackTraceElement frame : stack) {
        if (OTHER_MAINS.stream().anyMatch(frame.getClassName()::startsWith)) {
          throw new LaunchException(
              "this JVM runs tests or a shell. In JUnit, use MPI within an @MpiTest and its"
                  + " @BeforeEach and @AfterEach methods, where it is initialized already. "
                  + USE_LAUNCH);
        }
      }
    }
  }

  private static int launch(CurrentCommandLine command, Convention convention)
      throws LaunchException, InterruptedException {
    JobProperties properties = JobProperties.ofThisJvm();
    Debugging debugging = CurrentJvm.debugging(properties);
    if (debugging.asThreads() && command.form() == JavaCommand.Form.SOURCE) {
      throw new LaunchException(
          "ranks that are threads need class files. Compile the program, or use: huddle run --threads");
    }
    RunnableJar named =
        command.form() == JavaCommand.Form.JAR
            ? RunnableJar.read(Path.of(command.program()))
            : new RunnableJar(command.program(), List.of());
    Program program =
        CurrentJvm.program(properties.ranks(1), named.mainClass(), convention, command.arguments())
            .withJvmOptions(named.jvmOptions())
            // A terminal loses nothing if this JVM has read from it; a pipe or a file does.
            .withEnvironment(
                OperatingSystem.isInputADevice()
                    ? Map.of()
                    : Map.of(RankEnvironment.INPUT_SHARED_VARIABLE, "true"));
    // A pending interrupt would end the job. The program will set it again in each rank.
    Thread.interrupted();
    return properties.printCheckFooterIfFailed(
        Job.run(
            new JobSpec(
                List.of(properties.applyTo(program)),
                JobStreams.inherited(false),
                properties.timeout(),
                debugging,
                JobExtension.NONE)));
  }
}
