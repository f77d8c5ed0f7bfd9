package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.Op;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Starting a job from a running JVM, and from the JDK's tools. */
class WaysToStartTest {
  private static final Path API = Launch.ROOT.resolve("lib/huddle-api.jar");

  @TempDir Path temporary;

  private record Share(int rank, int sum) {}

  @Test
  void launchReturnsTheRanksResults() {
    int base = 10;

    assertThat(
            Mpi.launch(
                3, world -> new Share(world.rank(), world.allreduce(base + world.rank(), Op.SUM))))
        .containsExactly(new Share(0, 33), new Share(1, 33), new Share(2, 33));
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void launchThrowsTheRanksFailures() {
    assertThatThrownBy(
            () ->
                Mpi.launch(
                    3,
                    world -> {
                      if (world.rank() == 1) {
                        throw new IOException("no input");
                      }
                      return world.barrier();
                    }))
        .isInstanceOf(MpiException.class)
        .hasMessageContaining("has failed on rank 1")
        .cause()
        .isInstanceOf(IOException.class)
        .hasStackTraceContaining("WaysToStartTest.lambda");
    assertThatThrownBy(() -> Mpi.launch(2, world -> world.recv(int.class, 1 - world.rank())))
        .hasMessageContainingAll("deadlock", "recv at WaysToStartTest.java:");
    assertThatThrownBy(() -> Mpi.launch(1, world -> new Object()))
        .hasCauseInstanceOf(java.io.NotSerializableException.class);
    assertThatThrownBy(() -> Mpi.launch(1, world -> temporary))
        .hasMessageContaining("cannot send its function");
    assertThatThrownBy(() -> Mpi.launch(0, Comm::rank)).hasMessageContaining("1 to 512");
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Mpi.launch(2, Comm::rank)).isInstanceOf(MpiException.class);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void aSourceFileAndAFatJarLaunchAndRun() throws IOException {
    Workspace work = Workspace.in(temporary);
    Path source =
        work.write(
            "App.java",
            """
        import dev.huddlempi.*;
        public class App {
          record Square(int value) {}
          static class Helper { static int square(int x) { return x * x; } }
          public static void main(String[] args) {
            if (args.length > 0) Mpi.pool(pool -> System.out.println(pool.map(java.util.List.of(3), Helper::square)));
            else System.out.println(Mpi.launch(2, world -> new Square(Helper.square(world.rank() + 1))));
          }
        }
        """);
    String launched = "[Square[value=1], Square[value=4]]";
    assertThat(Launch.java("-cp", API, source).run().assertSuccess().lines())
        .containsExactly(launched);
    work.launch(source).run().assertFailure(1, "is a rank already");

    Path jar = work.resolve("app.jar");
    Workspace.tool("javac", "-cp", API, "-d", work.resolve("classes"), source);
    Workspace.tool("jar", "cfe", jar, "App", "-C", work.resolve("classes"), ".");
    try (FileSystem fat = FileSystems.newFileSystem(jar)) {
      for (String part :
          List.of("api", "runtime", "launcher", "collectives", "shm-transport", "agrona")) {
        copyClasses(API.resolveSibling("huddle-" + part + ".jar"), fat);
      }
    }
    assertThat(Launch.java("-jar", jar).run().assertSuccess().lines()).containsExactly(launched);
    assertThat(Launch.java("-Dhuddle.np=3", "-jar", jar, "pool").run().assertSuccess().lines())
        .containsExactly("[9]");
  }

  private static void copyClasses(Path jar, FileSystem target) throws IOException {
    try (FileSystem source = FileSystems.newFileSystem(jar);
        Stream<Path> tree = Files.walk(source.getPath("dev"))) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        Files.createDirectories(target.getPath(file.getParent().toString()));
        Files.copy(file, target.getPath(file.toString()));
      }
    }
  }

  @Test
  void jshellLaunchesItsOwnMethodsAndVariables() throws IOException {
    Path script =
        Workspace.in(temporary)
            .write(
                "script.jsh",
                """
        import dev.huddlempi.*
        int factor = 7
        int scaled(int x) { return factor * x; }
        record Share(int value) {}
        factor = 10
        record Square(int side) implements java.util.function.IntSupplier { public int getAsInt() { return scaled(side); } }
        java.util.function.IntSupplier shape = new Square(4)
        Object same = shape
        System.out.println(Mpi.launch(1, world -> shape.getAsInt() + " " + (same == shape)))
        System.out.println(Mpi.launch(3, world -> new Share(scaled(world.rank()))))
        try { Mpi.init(); } catch (MpiException e) { System.out.println(e.getMessage()); }
        /exit
        """);
    Path jshell = Path.of(System.getProperty("java.home"), "bin", "jshell");

    Outcome outcome =
        Launch.commandLine(
                jshell, "-J-Djava.util.prefs.userRoot=" + temporary, "--class-path", API, script)
            .run();

    assertThat(outcome.stdout())
        .as("%s", outcome)
        .contains(
            "[40 true]",
            "[Share[value=0], Share[value=10], Share[value=20]]",
            "Mpi.launch starts ranks");
    assertThat(outcome.stderr()).doesNotContain("huddle");
  }
}
