package dev.huddlempi.launcher.job;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.Convention;
import dev.huddlempi.launcher.jvm.CurrentJvm;
import dev.huddlempi.launcher.jvm.Debugging;
import dev.huddlempi.launcher.jvm.Program;
import dev.huddlempi.launcher.output.JobStreams;
import dev.huddlempi.launcher.rank.RankProcess;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The one JVM of {@code huddle run --threads}: a launcher whose ranks are its threads. */
public final class ThreadedMain {
  private static final int OWN_ARGUMENTS = 4;

  private ThreadedMain() {}

  /** Wraps a program in a one-rank program, which runs all its ranks as threads. */
  public static Program hosting(
      Program program, Convention convention, List<String> arguments, Duration timeout) {
    Program.Code code = program.code();
    List<String> words =
        new ArrayList<>(
            List.of("" + program.ranks(), convention.name(), timeout.toString(), code.mainClass()));
    words.addAll(arguments);
    return new Program(
        1,
        new Program.Code(ThreadedMain.class.getName(), code.classPath(), code.compiled()),
        program.jvmOptions(),
        rank -> words,
        program.environment(),
        program.workingDirectory(),
        Convention.STANDARD);
  }

  public static void main(String[] args) throws LaunchException, InterruptedException {
    Program program =
        CurrentJvm.program(
            Integer.parseInt(args[0]),
            args[3],
            Convention.valueOf(args[1]),
            List.of(args).subList(OWN_ARGUMENTS, args.length));
    int status =
        Job.run(
            new JobSpec(
                List.of(program),
                JobStreams.inherited(false),
                Duration.parse(args[2]),
                Debugging.AS_THREADS,
                JobExtension.NONE));
    if (status != 0) {
      RankProcess.current().orElseThrow().fail(status, "");
    }
    System.exit(0);
  }
}
