package dev.huddlempi;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * What some ranks of a spawned job run. They also get the class path of the rank that spawns them.
 *
 * @param line such as {@code java -Xmx1g Worker 42}, word by word
 */
public record Command(int ranks, List<String> line, Path workingDirectory) {
  public Command {
    line = List.copyOf(line);
  }

  /** A main class, run in this rank's working directory. */
  public static Command of(int ranks, Class<?> main, String... arguments) {
    List<String> line = new ArrayList<>(List.of("java", main.getName()));
    line.addAll(List.of(arguments));
    return new Command(ranks, line, Path.of(""));
  }
}
