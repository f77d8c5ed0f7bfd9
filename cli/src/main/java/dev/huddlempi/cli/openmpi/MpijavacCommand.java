package dev.huddlempi.cli.openmpi;

import dev.huddlempi.cli.program.Dialect;
import dev.huddlempi.launcher.LaunchException;
import dev.huddlempi.launcher.jvm.JavaCommand;
import dev.huddlempi.launcher.platform.Executables;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** {@code mpijavac}: javac, with the Open MPI dialect at the end of the class path. */
public final class MpijavacCommand {
  private MpijavacCommand() {}

  public static int execute(List<String> words) throws LaunchException, InterruptedException {
    String path = System.getenv().getOrDefault("CLASSPATH", ".");
    List<String> passed = new ArrayList<>();
    boolean showOnly = false;
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      if (JavaCommand.CLASS_PATH_OPTIONS.contains(word) && i + 1 < words.size()) {
        path = words.get(++i);
      } else if (word.startsWith("--class-path=")) {
        path = word.substring(word.indexOf('=') + 1);
      } else if (word.equals("--showme") || word.equals("-showme")) {
        showOnly = true;
      } else {
        passed.add(word);
      }
    }
    List<String> command = new ArrayList<>();
    command.add(Executables.ofThisJdk("javac").toString());
    command.add("-cp");
    command.add(path + File.pathSeparator + Dialect.OPENMPI_JAR);
    command.addAll(passed);
    if (showOnly) {
      System.out.println(String.join(" ", command));
      return 0;
    }
    try {
      return new ProcessBuilder(command).inheritIO().start().waitFor();
    } catch (IOException e) {
      throw new LaunchException("mpijavac takes a JDK. Set JAVA_HOME", e);
    }
  }
}
