package dev.huddlempi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The checkout as MPJ_HOME. */
class MpjLaunchersTest {
  private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");
  private static final Path MPJRUN = Launch.ROOT.resolve("bin/mpjrun.sh");
  private static final Path STARTER = Launch.ROOT.resolve("lib/starter.jar");
  private static final Path MPJ_JAR = Launch.ROOT.resolve("lib/mpj.jar");

  private Path course;

  @BeforeEach
  void compileAsACourseDoes(@TempDir Path temporary) throws IOException {
    course = Files.createDirectory(temporary.resolve("my course"));
    tool(
        "javac",
        "-cp",
        MPJ_JAR.toString(),
        "-d",
        course.toString(),
        Launch.ROOT.resolve("tests/src/mpj/java/programs/Echo.java").toString());
  }

  private static void tool(String name, String... words) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
        .isZero();
  }

  private Outcome run(Object... words) {
    return Launch.commandLine(words).in(course).run();
  }

  @Test
  void flagsAreFoundBeforeAndAfterTheClass() throws IOException {
    Path link = Files.createSymbolicLink(course.resolve("mpjrun.sh"), MPJRUN);
    Outcome outcome =
        run(
            link,
            "-Dkey=a b",
            "-dev",
            "NIODEV",
            "-cp",
            MPJ_JAR,
            "-src",
            "programs.Echo",
            "-x",
            "-np",
            3,
            "--",
            "-psl",
            9,
            "@f",
            "",
            "-Dkey=c",
            "${x}");
    assertThat(outcome.assertSuccess().lines())
        .containsExactly("3 [-x, --, @f, , -Dkey=c, ${x}] a b my course");
  }

  @Test
  void theClassPathIsRelativeToTheWorkingDirectory() throws IOException {
    Files.createDirectory(course.resolve("run"));
    Outcome outcome =
        run(JAVA, "-jar", STARTER, "-np", 2, "-wdir", "run", "-classpath", "..", "programs.Echo");
    assertThat(outcome.assertSuccess().lines()).containsExactly("2 [] null run");
  }

  @Test
  void theStartersMainClassRunsAJarOnEveryProcessor() {
    tool(
        "jar",
        "cfe",
        course.resolve("app.jar").toString(),
        "programs.Echo",
        "-C",
        course.toString(),
        "programs");
    Outcome outcome =
        run(
            JAVA,
            "-XX:ActiveProcessorCount=3",
            "-cp",
            STARTER,
            "runtime.starter.MPJRun",
            "-profile",
            "-jar",
            "app.jar",
            "x");
    assertThat(outcome.assertFailure(0, "-profile is not supported").lines())
        .containsExactly("3 [x] null my course");
  }

  @Test
  void mistakesAreExplained() {
    assertThat(run(MPJRUN, "-h").assertSuccess().stdout()).contains("mpjrun.sh [-np N]");
    run(MPJRUN, "-np", 2).assertFailure(2, "PROGRAM");
    run(MPJRUN, "programs.Echo", "-np", "many").assertFailure(2, "'many'");
    run(MPJRUN, "-wdir", "nowhere", "programs.Echo").assertFailure(1, "no directory nowhere");
  }

  @ParameterizedTest
  @CsvSource({"waits, 0, also ended rank 1", "sleeps, 0, also ended rank 1", "throws, 1, throws"})
  void exitInOneRankEndsTheJobButHidesNoFailure(String other, int status, String report) {
    Outcome outcome = Launch.mpj("programs.Exiting").ranks(2).args(other).run();
    assertThat(outcome.status()).isEqualTo(status);
    assertThat(outcome.stderr()).contains(report);
  }

  @Test
  void theDaemonCommandsSucceed() {
    for (String name : List.of("boot", "halt", "daemon", "status", "info", "clean")) {
      assertThat(run(MPJRUN.resolveSibling("mpj" + name), "machines").assertSuccess().stdout())
          .contains("no daemons");
    }
  }

  @Test
  void underMpirunTheNativeDevicesArgumentsAreNotThePrograms() {
    Outcome outcome =
        run(
            MPJRUN.resolveSibling("mpirun"),
            "-np",
            2,
            "java",
            "programs.Echo",
            0,
            0,
            "native",
            "x");
    assertThat(outcome.assertSuccess().lines()).containsExactly("2 [x] null my course");
  }
}
