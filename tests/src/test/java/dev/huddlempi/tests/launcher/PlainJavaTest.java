package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that are started with {@code java} and no launcher. */
class PlainJavaTest {
  private static final String OPENS = "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED";

  /** By the jar that each needs. They make buffers before Init, as programs do. */
  private static final Map<String, String> BODIES =
      Map.of(
          "huddle-api.jar",
          """
          var early = dev.huddlempi.Buf.of(java.nio.ByteBuffer.allocateDirect(8));
          dev.huddlempi.Mpi.run(world -> {
            world.bcast(early, 0);
            if (args[0].equals("hang")) world.recv(early, 0, 0);
            if (args[0].equals("throw") && world.rank() == 1) throw new Error("thrown");
            say(world.rank(), world.size(), args);
          });
          """,
          "mpi.jar",
          """
          var early = mpi.MPI.newIntBuffer(1);
          Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            if (calls == 0) System.err.println("a hook has run outside the ranks");
          }));
          mpi.MPI.Init(new String[0]);
          mpi.MPI.COMM_WORLD.bcast(early, 1, mpi.MPI.INT, 0);
          say(mpi.MPI.COMM_WORLD.getRank(), mpi.MPI.COMM_WORLD.getSize(), args);
          mpi.MPI.Finalize();
          """,
          "mpj.jar",
          """
          String[] own = mpi.MPI.Init(args);
          say(Integer.parseInt(args[0]), mpi.MPI.COMM_WORLD.Size(), own);
          mpi.MPI.Finalize();
          """);

  private Workspace work;

  @BeforeEach
  void makeWorkspace(@TempDir Path temporary) throws IOException {
    work = Workspace.in(temporary);
  }

  /** Returns the class path. */
  private String compile(String jar) throws IOException {
    String path = Launch.path(Launch.ROOT.resolve("lib/" + jar), work.directory());
    String source =
        """
        public class Main {
          static int calls;
          public static void main(String[] args) throws Exception { %s }
          static void say(int rank, int size, String[] args) {
            System.out.println(rank + "/" + size + " " + ++calls + " " + System.getProperty("color")
                + " " + java.util.List.of(args));
          }
        }
        """;
    Workspace.tool(
        "javac", "-cp", path, work.write("Main.java", source.formatted(BODIES.get(jar))));
    return path;
  }

  @ParameterizedTest
  @ValueSource(strings = {"huddle-api.jar", "mpi.jar", "mpj.jar"})
  void everyRankGetsTheArgumentsAndOptions(String jar) throws IOException {
    Launch launch =
        Launch.java(
            "-Dhuddle.np=3", "-Dcolor=dark red", "-cp", compile(jar), "Main", "a b", "", "c");

    assertThat(launch.run().assertSuccess().lines())
        .containsExactlyInAnyOrder(
            "0/3 1 dark red [a b, , c]", "1/3 1 dark red [a b, , c]", "2/3 1 dark red [a b, , c]");
  }

  @Test
  void argumentsInAFileStayWhole() throws IOException {
    Path file =
        work.write(
            "options", "-cp \"" + compile("huddle-api.jar") + "\" # paths\r\nMain 'a b' c\r\n");

    assertThat(Launch.java("@" + file, "d e").run().assertSuccess().lines())
        .containsExactly("0/1 1 null [a b, c, d e]");
  }

  @Test
  void ranksFindTheServicesThatAModuleProvides() throws IOException {
    String source =
        """
        package app;
        public class Main implements Runnable {
          public void run() { System.out.println("provided"); }
          public static void main(String[] args) {
            dev.huddlempi.Mpi.run(
                world -> java.util.ServiceLoader.load(Runnable.class).forEach(Runnable::run));
          }
        }
        """;
    String module =
        "module app { requires dev.huddlempi; uses Runnable; provides Runnable with app.Main; }";
    String path =
        Launch.path(
            Stream.of("api", "launcher", "runtime", "collectives", "shm-transport", "agrona")
                .map(name -> Launch.ROOT.resolve("lib/huddle-" + name + ".jar"))
                .toArray());
    Path classes = work.resolve("classes");
    Workspace.tool(
        "javac",
        "-p",
        path,
        "-d",
        classes,
        work.write("app/Main.java", source),
        work.write("module-info.java", module));

    assertThat(
            Launch.java("-p", Launch.path(path, classes), "-m", "app/app.Main")
                .run()
                .assertSuccess()
                .lines())
        .containsExactly("provided");
  }

  @Test
  void aSourceFileAndAJarRunOnOneRank() throws IOException {
    String path = compile("huddle-api.jar");
    Path manifest =
        work.write(
            "manifest", "Class-Path: " + Launch.ROOT.resolve("lib/huddle-api.jar").toUri() + "\n");
    Path jar = work.resolve("my app.jar");
    Workspace.tool("jar", "cfme", jar, manifest, "Main", "-C", work.directory(), "Main.class");

    assertThat(Launch.java("-jar", jar, "x y").run().assertSuccess().lines())
        .containsExactly("0/1 1 null [x y]");
    assertThat(
            Launch.java("-cp", path.split(File.pathSeparator)[0], work.resolve("Main.java"), "x y")
                .run()
                .assertSuccess()
                .lines())
        .containsExactly("0/1 1 null [x y]");
  }

  @Test
  void inputThatIsReadBeforeInitIsNotSilentlyMissed() throws IOException {
    String source =
        """
        public class Main {
          public static void main(String[] args) {
            var in = new java.util.Scanner(System.in);
            boolean early = args[0].equals("early") && in.nextInt() > 0;
            dev.huddlempi.Mpi.run(world -> System.out.println(in.hasNext() ? in.next() : "none"));
          }
        }
        """;
    Path jar = Launch.ROOT.resolve("lib/huddle-api.jar");
    Path file = work.write("Main.java", source);
    Launch.java("-Dhuddle.np=2", "-cp", jar, file, "early")
        .stdin("7")
        .run()
        .assertFailure(1, "before Init");
    Workspace.tool("javac", "-cp", jar, file);
    Launch late = Launch.java("-cp", Launch.path(jar, work.directory()), "Main", "late");
    assertThat(late.stdin("7").run().assertSuccess().lines()).containsExactly("7");
  }

  @Test
  void wrongSettingsAreExplained() throws IOException {
    String path = compile("huddle-api.jar");

    Launch.java("-Dhuddle.np=four", "-cp", path, "Main")
        .run()
        .assertFailure(1, "huddle.np=four", "1 to 512");
    Launch.java("-Dhuddle.threads=true", "-cp", path, "Main").run().assertFailure(1, OPENS);
  }

  @Test
  void ranksThatAreThreadsHaveTheirOwnStaticsAndFailLikeOthers() throws IOException {
    String path = compile("huddle-api.jar");

    assertThat(threads(path, "x").run().assertSuccess().lines())
        .containsExactlyInAnyOrder("0/3 1 null [x]", "1/3 1 null [x]", "2/3 1 null [x]");
    threads(path, "hang").run().assertFailure(1, "deadlock", "Rank 0 waits for itself");
    Launch.program("--threads", "-cp", work.directory(), "Main", "throw")
        .ranks(3)
        .run()
        .assertFailure(1, "rank 1: Exception", "thrown");
  }

  private static Launch threads(String path, String argument) {
    return Launch.java(
        "-Dhuddle.np=3", "-Dhuddle.threads=true", OPENS, "-cp", path, "Main", argument);
  }
}
