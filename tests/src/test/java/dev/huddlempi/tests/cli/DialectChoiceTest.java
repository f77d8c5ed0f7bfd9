package dev.huddlempi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DialectChoiceTest {
  /** Makes no MPI call, and has the words of both dialects where they mean nothing. */
  private static final String MAIN =
      """
      // MPI.COMM_WORLD.Rank()
      public class Main {
        static final String DECOY = "import mpi.*; MPI.COMM_WORLD.getRank()";
        public static void main(String[] args) throws Exception { Helper.run(args); }
      }
      """;

  private static final String HELPER =
      """
      import mpi.*;
      class Helper {
        static void run(String[] args) %s {
          MPI.Init(args);
          System.out.println(%s + " " + args.length);
          MPI.Finalize();
        }
      }
      """;

  private Workspace work;

  @BeforeEach
  void makeWorkspace(@TempDir Path temporary) throws IOException {
    work = Workspace.in(temporary);
  }

  private Path writeProgram(String clause, String expression) throws IOException {
    work.write("Helper.java", HELPER.formatted(clause, expression));
    return work.write("Main.java", MAIN);
  }

  @ParameterizedTest
  @CsvSource({
    "mpi.jar, mpj.jar, throws MPIException, MPI.COMM_WORLD.getSize(), 1 0",
    "mpj.jar, mpi.jar, throws MPIException, MPI.COMM_WORLD.Size(), 1 3",
    "mpj.jar, mpi.jar, '', args[1], 1 3"
  })
  void theDialectIsFoundInSourcesClassesAndFatJars(
      String jar, String otherJar, String clause, String expression, String output)
      throws IOException {
    Path main = writeProgram(clause, expression);
    Path classes = work.resolve("classes");
    Path lib = Launch.ROOT.resolve("lib");
    Workspace.tool(
        "javac", "-cp", lib.resolve(jar), "-d", classes, main, work.resolve("Helper.java"));
    // Stands for a bundled original, which must lose to Huddle's.
    Workspace.tool("javac", "-d", classes, work.write("old/MPI.java", "package mpi; class MPI {}"));
    Workspace.tool("jar", "cfe", work.resolve("fat.jar"), "Main", "-C", classes, ".");

    for (Launch launch :
        new Launch[] {
          work.launch("Main.java"),
          work.launch("-cp", "classes:" + lib.resolve(otherJar), "Main"),
          work.launch("-jar", "fat.jar")
        }) {
      assertThat(launch.run().assertSuccess().lines()).containsExactly(output);
    }
  }

  @ParameterizedTest
  @CsvSource({
    "'', MPI.COMM_WORLD.Rank() + typo, variable typo",
    "'', MPI.COMM_WORLD.getRank(), unreported exception"
  })
  void compileErrorsAreThoseOfTheProgramsOwnDialect(String clause, String expression, String error)
      throws IOException {
    writeProgram(clause, expression);

    Outcome outcome = work.launch("Main.java").run().assertFailure(1, "compilation failed");

    assertThat(outcome.stderr()).contains(error).doesNotContain("symbol:   method");
  }

  @Test
  void mpjProgramsMayEndWithoutFinalize() throws IOException {
    work.write(
        "Short.java", "class Short { public static void main(String[] a) { mpi.MPI.Init(a); } }");

    work.launch("Short.java").ranks(3).run().assertSuccess();
  }
}
