package dev.huddlempi.launcher.platform;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds programs as the system's shell does. */
public final class Executables {
  /** The variables from which {@code java} takes options. */
  public static final List<String> JAVA_OPTION_VARIABLES =
      List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS");

  private static final String USUAL_EXTENSIONS = ".COM;.EXE;.BAT;.CMD";

  private Executables() {}

  /** A tool of the running JDK, such as {@code java}. */
  public static Path ofThisJdk(String name) {
    String file = OperatingSystem.IS_WINDOWS ? name + ".exe" : name;
    return Path.of(System.getProperty("java.home"), "bin", file);
  }

  /** A command for one of Huddle's own JVMs, which the user's options must not reach. */
  public static ProcessBuilder javaWithoutUserOptions(String classPath, String... words) {
    ProcessBuilder java =
        new ProcessBuilder(ofThisJdk("java").toString(), "-XX:-UsePerfData", "-cp", classPath);
    java.command().addAll(List.of(words));
    java.environment().keySet().removeAll(JAVA_OPTION_VARIABLES);
    return java;
  }

  /** A word as a user has to type it in this system's shell. */
  public static String quoted(String word) {
    if (OperatingSystem.IS_WINDOWS) {
      return word.matches("[\\w.:/\\\\-]+") ? word : '"' + word.replace("\"", "\"\"") + '"';
    }
    return word.matches("[\\w.:/=,+-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  public static boolean hasNoDirectory(String name) {
    return new File(name).getParent() == null;
  }

  /**
   * Every executable file that a name may stand for, best first. A name without a directory is
   * looked for along the PATH, and any name then in the working directory.
   */
  public static List<File> find(String name, Path directory, Map<String, String> environment) {
    List<String> places = new ArrayList<>();
    if (hasNoDirectory(name)) {
      places.addAll(List.of(variable(environment, "PATH", "").split(File.pathSeparator, -1)));
    }
    places.add("");
    List<File> found = new ArrayList<>();
    for (String place : places) {
      // Windows allows quotes around an entry of the PATH.
      String plain = OperatingSystem.IS_WINDOWS ? place.replace("\"", "") : place;
      for (String fileName : fileNames(name, environment)) {
        File file = resolve(resolve(directory.toAbsolutePath().toFile(), plain), fileName);
        if (file.isFile() && file.canExecute()) {
          found.add(file);
        }
      }
    }
    return found;
  }

  /** Windows runs only files with an extension from PATHEXT, which a user may leave out. */
  private static List<String> fileNames(String name, Map<String, String> environment) {
    if (!OperatingSystem.IS_WINDOWS) {
      return List.of(name);
    }
    List<String> names = new ArrayList<>();
    for (String extension : variable(environment, "PATHEXT", USUAL_EXTENSIONS).split(";", 0)) {
      String suffix = extension.toLowerCase(Locale.ROOT);
      names.add(name.toLowerCase(Locale.ROOT).endsWith(suffix) ? name : name + suffix);
    }
    return names;
  }

  /** Windows ignores the case of a variable's name, and usually has "Path". */
  private static String variable(Map<String, String> environment, String name, String unset) {
    if (OperatingSystem.IS_WINDOWS && !environment.containsKey(name)) {
      for (Map.Entry<String, String> variable : environment.entrySet()) {
        if (variable.getKey().equalsIgnoreCase(name)) {
          return variable.getValue();
        }
      }
    }
    return environment.getOrDefault(name, unset);
  }

  /** Unlike a {@code Path}, a {@code File} may have any character in its name. */
  private static File resolve(File directory, String name) {
    return new File(name).isAbsolute() ? new File(name) : new File(directory, name);
  }
}
