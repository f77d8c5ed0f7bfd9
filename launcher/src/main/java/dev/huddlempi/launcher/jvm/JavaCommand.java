package dev.huddlempi.launcher.jvm;

import dev.huddlempi.launcher.LaunchException;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/**
 * The parts of {@code java [JVM options] (Main | -jar app.jar | File.java) arguments}.
 *
 * @param jvmOptions each joined with its value into one word; the class path is left out
 * @param program a class, a jar or a source file, as it was written
 */
public record JavaCommand(
    List<String> jvmOptions,
    Optional<String> givenClassPath,
    Form form,
    String program,
    List<String> arguments) {

  public static final List<String> CLASS_PATH_OPTIONS =
      List.of("-cp", "-classpath", "--class-path");

  /** Options whose value may be the next word, which must not be taken for the program. */
  public static final List<String> OPTIONS_WITH_VALUE =
      List.of(
          "--add-exports",
          "--add-modules",
          "--add-opens",
          "--add-reads",
          "--enable-native-access",
          "--limit-modules",
          "--module-path",
          "--patch-module",
          "--upgrade-module-path");

  /** How the program is named. */
  public enum Form {
    CLASS,
    JAR,
    SOURCE;

    public static Form of(String program, boolean afterJarOption) {
      if (afterJarOption || program.endsWith(".jar")) {
        return JAR;
      }
      return program.endsWith(".java") ? SOURCE : CLASS;
    }
  }

  /** Whether a command's first word is {@code java}, with or without a directory. */
  public static boolean isJava(String executable) {
    String name = new File(executable).getName().toLowerCase(Locale.ROOT);
    return name.equals("java") || name.equals("java.exe");
  }

  /** Takes apart the words that follow {@code java}. */
  public static JavaCommand parse(List<String> words) throws LaunchException {
    Deque<String> rest = new ArrayDeque<>(words);
    List<String> options = new ArrayList<>();
    Optional<String> classPath = Optional.empty();
    boolean jar = false;
    while (!rest.isEmpty()) {
      String word = rest.remove();
      if (CLASS_PATH_OPTIONS.contains(word)) {
        classPath = Optional.of(valueOf(word, rest));
      } else if (word.startsWith("--class-path=") || word.startsWith("-Djava.class.path=")) {
        classPath = Optional.of(word.substring(word.indexOf('=') + 1));
      } else if (OPTIONS_WITH_VALUE.contains(word)) {
        options.add(word + "=" + valueOf(word, rest));
      } else if (word.equals("-p")) {
        options.add("--module-path=" + valueOf(word, rest));
      } else if (word.equals("-jar")) {
        jar = true;
      } else if (word.equals("-m") || word.equals("--module") || word.startsWith("--module=")) {
        throw new LaunchException(
            "java " + word + ": ranks start from the class path. Use -cp, and name the class.");
      } else if (word.startsWith("-") || word.startsWith("@")) {
        options.add(word);
      } else {
        return new JavaCommand(options, classPath, Form.of(word, jar), word, List.copyOf(rest));
      }
    }
    throw new LaunchException(
        "'java " + String.join(" ", words) + "' names no class, jar or source file to run");
  }

  private static String valueOf(String option, Deque<String> rest) throws LaunchException {
    if (rest.isEmpty()) {
      throw new LaunchException("java " + option + " needs a value");
    }
    return rest.remove();
  }

  /**
   * Where a {@code java} that starts in this directory and environment looks for classes, besides
   * the program's jar.
   */
  public List<Path> classPath(Path directory, Map<String, String> environment) {
    if (givenClassPath.isEmpty() && form == Form.JAR) {
      return List.of();
    }
    String text = givenClassPath.orElse(environment.getOrDefault("CLASSPATH", "."));
    List<Path> entries = new ArrayList<>();
    for (String entry : text.split(File.pathSeparator, -1)) {
      if (entry.equals("*") || entry.endsWith("/*") || entry.endsWith(File.separator + "*")) {
        entries.addAll(jarsIn(directory.resolve(entry.substring(0, entry.length() - 1))));
      } else {
        entries.add(directory.resolve(entry.isEmpty() ? "." : entry));
      }
    }
    return entries;
  }

  private static List<Path> jarsIn(Path directory) {
    String[] names = directory.toAbsolutePath().toFile().list();
    return names == null
        ? List.of()
        : Arrays.stream(names)
            .filter(name -> name.endsWith(".jar") || name.endsWith(".JAR"))
            .sorted()
            .map(directory::resolve)
            .toList();
  }
}
