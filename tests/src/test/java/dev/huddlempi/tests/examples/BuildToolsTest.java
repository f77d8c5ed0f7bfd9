package dev.huddlempi.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds copies of the example projects. Huddle must be in the local Maven repository: see -Ptools.
 */
@Tag("tools")
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class BuildToolsTest {
  private static final Duration WITH_DOWNLOADS = Duration.ofMinutes(5);

  @TempDir Path temporary;

  private Path copyOf(String project) throws IOException {
    Workspace work = Workspace.in(temporary);
    Path original = Launch.ROOT.resolve("examples/" + project);
    for (Path file : ManualCode.files(original, "")) {
      if (file.toString().matches(".*(\\.java|\\.gradle|pom\\.xml)")) {
        work.write(original.relativize(file).toString(), Files.readString(file));
      }
    }
    return work.directory();
  }

  private static Outcome build(Path project, Object... command) {
    return Launch.commandLine(command).in(project).timeLimit(WITH_DOWNLOADS).run();
  }

  @Test
  void mavenRunsTheJobAndThenItsFurtherGoals() throws IOException {
    Path project = copyOf("maven-project");

    assertThat(
            build(project, "mvn", "-B", "compile", "exec:java", "test", "-Dhuddle.np=3")
                .assertFailure(0)
                .stdout())
        .containsSubsequence(
            "78498 primes below 1000000, on 3 ranks", "Failures: 0, Errors: 0", "BUILD SUCCESS");

    Files.writeString(
        project.resolve("src/main/java/Failing.java"),
        """
        public class Failing {
          public static void main(String[] args) {
            try {
              dev.huddlempi.Mpi.init();
            } catch (Exception e) {
              return;
            }
            System.out.println(java.util.List.of(args));
            dev.huddlempi.Mpi.abort(3);
          }
        }
        """);
    assertThat(
            build(
                    project,
                    "mvn",
                    "-B",
                    "compile",
                    "exec:java",
                    "-Dexec.mainClass=Failing",
                    "-Dexec.args='a b' c")
                .assertFailure(1)
                .stdout())
        .contains("[a b, c]", "BUILD FAILURE", "status 3");
  }

  @Test
  void gradleRunsAndTests() throws IOException {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator))
            .anyMatch(directory -> new File(directory, "gradle").canExecute()),
        "gradle is not on the PATH");
    Path project = copyOf("gradle-project");

    assertThat(
            build(project, "gradle", "--no-daemon", "run", "test", "-Pnp=3")
                .assertFailure(0)
                .stdout())
        .contains("the area is 9, on 3 ranks");
    assertThat(project.resolve("build/test-results/test/TEST-org.example.IntegralTest.xml"))
        .content()
        .contains("tests=\"4\" skipped=\"0\" failures=\"0\"", "3 ranks, [2]");
  }
}
