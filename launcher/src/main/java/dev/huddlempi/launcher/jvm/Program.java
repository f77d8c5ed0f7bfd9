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
 * @param arguments the arguments of {@code main}, for a rank of the whole job
 * @param environment added to the launcher's own
 */
public record Program(
    int ranks,
    Code code,
    List<String> jvmOptions,
    IntFunction<List<String>> arguments,
    Map<String, String> environment,
    Path workingDirectory,
    Convention convention,
    Optional<Path> executable) {

  /** A program for the launcher's own {@code java}. */
  public Program(
      int ranks,
      Code code,
      List<String> jvmOptions,
      IntFunction<List<String>> arguments,
      Map<String, String> environment,
      Path workingDirectory,
      Convention convention) {
    this(
        ranks,
        code,
        jvmOptions,
        arguments,
        environment,
        workingDirectory,
        convention,
        Optional.empty());
  }

  /**
   * The same with another {@code java}; or, if the main class is empty, with any executable, which
   * gets the arguments alone.
   */
  public Program startedBy(Path other) {
    return new Program(
        ranks,
        code,
        jvmOptions,
        arguments,
        environment,
        workingDirectory,
        convention,
        Optional.of(other));
  }

  public Program withJvmOptions(List<String> more) {
    List<String> all = new ArrayList<>(jvmOptions);
    all.addAll(more);
    return new Program(
        ranks, code, all, arguments, environment, workingDirectory, convention, executable);
  }

  public Program withEnvironment(Map<String, String> other) {
    return new Program(
        ranks, code, jvmOptions, arguments, other, workingDirectory, convention, executable);
  }

  public Program withCode(Code other) {
    return new Program(
        ranks, other, jvmOptions, arguments, environment, workingDirectory, convention, executable);
  }

  /** How reports refer to it. */
  public String title() {
    return code.mainClass.isEmpty() ? executable.orElseThrow().toString() : code.mainClass;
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
   * @param compiled class files that exist only in memory, by their names in a jar; they come
   *     before the class path, but for Huddle's own jars
   */
  public record Code(String mainClass, List<Path> classPath, Map<String, byte[]> compiled) {
    /** Huddle's jars, which lead the class path and share a directory. */
    List<Path> ownJars() {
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
