package dev.huddlempi.launcher.jvm;

import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.platform.ArgumentFile;
import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds and parses the command line of a rank that an external launcher starts, such as a
 * cluster's {@code mpirun} or {@code srun}.
 */
public final class ExternalRankCommand {
  private static final int OWN_ARGUMENTS = 4;

  /** What the rank runs. {@code library} names the native MPI library, or is empty. */
  public record Start(
      String library, Convention convention, String mainClass, List<String> arguments) {
    /** The main class, and then its arguments. */
    public String[] words(int rank, int size) {
      List<String> words = new ArrayList<>(List.of(mainClass));
      words.addAll(convention.arguments(rank, size, arguments));
      return words.toArray(new String[0]);
    }
  }

  private ExternalRankCommand() {}

  /** {@code linkJar} holds the link to the native MPI, whose main class calls {@link #read}. */
  public static List<String> write(Program program, Start start, Path linkJar, String linkMain)
      throws IOException, LaunchException {
    if (RankCommand.firstWithRank(program.jvmOptions()) < program.jvmOptions().size()) {
      throw new LaunchException(
          RankCommand.RANK_PLACEHOLDER
              + " needs huddle run: on a cluster, a JVM learns its rank only after it has started. Use the option's own placeholder for the process id, such as %p");
    }
    Path scratch = Files.createTempDirectory("huddle-rank-");
    Path hints =
        Files.writeString(scratch.resolve(CompilerHints.FILE_NAME), CompilerHints.text(false));
    JvmDefaults defaults = new JvmDefaults(program);
    List<String> options = defaults.commonOptions(false);
    options.addAll(
        List.of("--enable-native-access=ALL-UNNAMED", "-XX:CompileCommandFile=" + hints));
    options.addAll(program.jvmOptions());
    options.addAll(
        RankCommand.classPathOptions(
            program.code(), List.of(linkJar), scratch.resolve("program.jar")));
    List<String> command = new ArrayList<>(List.of(defaults.executable()));
    command.addAll(ArgumentFile.passing(options, scratch.resolve("options")));
    command.add(linkMain);
    command.addAll(
        List.of(scratch.toString(), start.library(), start.convention().name(), start.mainClass()));
    command.addAll(start.arguments());
    return command;
  }

  /** Also deletes the files that {@link #write} made, since the external launcher would not. */
  public static Start read(String[] args) {
    Start start =
        new Start(
            args[1],
            Convention.valueOf(args[2]),
            args[3],
            List.of(args).subList(OWN_ARGUMENTS, args.length));
    // The lookup makes the JVM open the program's jar before that is deleted.
    ClassLoader.getSystemResource(start.mainClass().replace('.', '/') + ".class");
    JobDirectory.delete(Path.of(args[0]));

    return start;
  }
}
