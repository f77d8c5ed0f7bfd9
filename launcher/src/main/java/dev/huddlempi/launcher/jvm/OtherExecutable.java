package dev.huddlempi.launcher.jvm;

import dev.huddlempi.launcher.rank.RankProcess;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Starts a rank with something else than the launcher's own {@code java}. */
public final class OtherExecutable {
  private OtherExecutable() {}

  public static void substitute(
      ProcessBuilder builder, Program program, Path jobDirectory, int rank) {
    if (program.executable().isEmpty()) {
      return;
    }
    List<String> command = new ArrayList<>(builder.command());
    command.set(0, program.executable().get().toAbsolutePath().toString());
    if (program.code().mainClass().isEmpty()) {
      command.subList(1, command.size()).clear();
      command.addAll(program.arguments().apply(rank));
      prepareForJava(builder.environment(), program, jobDirectory, rank);
      stopNativeMpi(builder.environment());
    }
    builder.command(command);
  }

  /** A {@code java} that the executable starts becomes the rank. */
  private static void prepareForJava(
      Map<String, String> environment, Program program, Path jobDirectory, int rank) {
    String options =
        "%s \"-D%s=%s\" -D%s=%s"
            .formatted(
                RankCommand.OPEN_INTERNALS,
                RankProcess.DIRECTORY_PROPERTY,
                jobDirectory,
                RankProcess.RANK_PROPERTY,
                rank);
    environment.merge(
        "JDK_JAVA_OPTIONS",
        String.join(" ", program.jvmOptions()) + " " + options,
        (given, own) -> given + " " + own);
    StringJoiner path = new StringJoiner(File.pathSeparator);
    program.code().classPath().forEach(entry -> path.add(entry.toAbsolutePath().toString()));
    environment.put("CLASSPATH", path.add(environment.getOrDefault("CLASSPATH", ".")).toString());
  }

  /**
   * A native MPI program that a script starts would run as a job of one rank in every process. With
   * these settings Open MPI and MPICH fail in Init instead.
   */
  private static void stopNativeMpi(Map<String, String> environment) {
    environment.put("OMPI_MCA_pml", "huddles_mpirun_runs_no_native_mpi_program");
    environment.put("PMI_PORT", "huddles_mpirun_runs_no_native_mpi_program");
  }
}
