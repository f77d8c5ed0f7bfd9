package dev.huddlempi.tests.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** A user's directory, with a space in its name. */
public record Workspace(Path directory) {
  public static Workspace in(Path parent) throws IOException {
    return new Workspace(Files.createDirectory(parent.resolve("my work")));
  }

  public Path resolve(String name) {
    return directory.resolve(name);
  }

  public Path write(String name, String text) throws IOException {
    Files.createDirectories(resolve(name).getParent());
    return Files.writeString(resolve(name), text);
  }

  public Launch launch(Object... program) {
    return Launch.program(program).in(directory);
  }

  public List<Path> files() throws IOException {
    try (Stream<Path> tree = Files.walk(directory)) {
      return tree.sorted().toList();
    }
  }

  /** Runs a tool of the JDK, such as {@code javac} or {@code jar}. */
  public static void tool(String name, Object... words) {
    String[] arguments = Stream.of(words).map(String::valueOf).toArray(String[]::new);
    int status = ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments);
    assertThat(status).as("status of %s", name).isZero();
  }
}
