package dev.huddlempi.launcher.jvm;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * What some of a job's ranks run.
 *
 * @param arguments gives the arguments of {@code main} for a rank in MPI_COMM_WORLD
 * @param environment variables that are added to the launcher's own
 */
public record Program(
    int ranks,
    Code code,
    List<String> jvmOptions,
    IntFunction<List<String>> arguments,
    Map<String, String> environment,
    Path workingDirectory,
    Convention convention) {
  public Program startedBy(Path executable) {
    return withCode(
        new Code(code.mainClass, code.classPath, code.compiled, Optional.of(executable)));
  }

  public Program withJvmOptions(List<String> more) {
    List<String> all = new ArrayList<>(jvmOptions);
    all.addAll(more);
    return new Program(ranks, code, all, arguments, environment, workingDirectory, convention);
  }

  public Program withEnvironment(Map<String, String> other) {
    return new Program(ranks, code, jvmOptions, arguments, other, workingDirectory, convention);
  }

  public Program withCode(Code other) {
    return new Program(
        ranks, other, jvmOptions, arguments, environment, workingDirectory, convention);
  }

  /** The program's name in reports. */
  public String title() {
    return code.mainClass.isEmpty() ? code.executable.orElseThrow().toString() : code.mainClass;
  }

  public static long ranksOf(List<Program> programs) {
    long ranks = 0;
    for (Program program : programs) {
      ranks += program.ranks();
    }
    return ranks;
  }

  /**
   * A main class and where it comes from.
   *
   * @param classPath must include the launcher and the transport
   * @param compiled class files that exist only in memory, by their names in a jar; they go on the
   *     class path right after Huddle's own jars
   * @param executable another {@code java} than the launcher's. If the main class is empty, it may
   *     be any executable, such as a script, and gets only the program's arguments.
   */
  public record Code(
      String mainClass,
      List<Path> classPath,
      Map<String, byte[]> compiled,
      Optional<Path> executable) {
    public Code(String mainClass, List<Path> classPath, Map<String, byte[]> compiled) {
      this(mainClass, classPath, compiled, Optional.empty());
    }

    /** The same code, with one more jar after Huddle's own. */
    public Code withOwnJar(Path jar) {
      List<Path> path = new ArrayList<>(classPath);
      path.add(ownJars().size(), jar);
      return new Code(mainClass, path, compiled, executable);
    }

    /** Huddle's jars, which lead the class path and share a directory. */
    public List<Path> ownJars() {
      int own = 0;
      while (own < classPath.size()
          && classPath.get(own).toString().endsWith(".jar")
          && Objects.equals(classPath.get(own).getParent(), classPath.get(0).getParent())) {
        own++;
      }
      return classPath.subList(0, own);
    }
  }
}
