package dev.huddlempi.launcher.jvm;

import dev.huddlempi.launcher.platform.JobDirectory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The command line of a rank that a site's launcher starts, as it is written and as it is read. */
public final class ExternalRankCommand {
  private static final int OWN_ARGUMENTS = 4;

  /** {@code library} names the native MPI, or is empty. */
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

  /** {@code linkJar} holds the link, whose main class {@link #read}s the arguments. */
  public static List<String> write(Program program, Start start, Path linkJar, String linkMain)
      throws IOException {
    Path scratch = Files.createTempDirectory("huddle-rank-");
    Path hints =
        Files.writeString(scratch.resolve(CompilerHints.FILE_NAME), CompilerHints.text(false));
    List<Path> path = new ArrayList<>(program.code().classPath());
    int own = program.code().ownJars().size();
    if (!program.code().compiled().isEmpty()) {
      path.add(own, scratch.resolve("program.jar"));
      RankCommand.writeJar(path.get(own), program.code().compiled());
    }

    path.add(own, linkJar);
    List<String> command = RankCommand.java(program, false);
    command.addAll(
        List.of("--enable-native-access=ALL-UNNAMED", "-XX:CompileCommandFile=" + hints));
    command.addAll(program.jvmOptions());
    command.addAll(RankCommand.classPathOptions(path, scratch.resolve("class-path")));
    command.add(linkMain);
    command.addAll(
        List.of(scratch.toString(), start.library(), start.convention().name(), start.mainClass()));
    command.addAll(start.arguments());
    return command;
  }

  /** Nobody cleans up after a rank, so its files go as soon as the JVM has them open. */
  public static Start read(String[] args) {
    Start start =
        new Start(
            args[1],
            Convention.valueOf(args[2]),
            args[3],
            List.of(args).subList(OWN_ARGUMENTS, args.length));
    ClassLoader.getSystemResource(start.mainClass().replace('.', '/') + ".class");
    JobDirectory.delete(Path.of(args[0]));

    return start;
  }
}
