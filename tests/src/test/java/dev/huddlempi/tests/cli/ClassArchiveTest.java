package dev.huddlempi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A JVM drops an archive that does not fit in silence, so only its log shows that one is in use.
 */
class ClassArchiveTest {
  @Test
  void aRankOfASourceProgramLoadsHuddleFromTheArchive() {
    assertThat(
            Launch.source("examples/Hello.java")
                .options("-Xlog:class+load")
                .run()
                .assertSuccess()
                .stdout())
        .contains("dev.huddlempi.transport.progress.Endpoint source: shared objects file")
        .doesNotContain("huddle-api.jar")
        .doesNotContainPattern("Lambda.* source: dev.huddlempi");
  }

  @Test
  void aCallThatNoRehearsalMakesGeneratesNoMethodHandle(@TempDir Path directory)
      throws IOException {
    String source =
        """
        import mpi.MPI;
        public class Main {
          public static void main(String[] args) throws Exception {
            MPI.Init(args);
            var one = MPI.newIntBuffer(1);
            MPI.COMM_WORLD.iGather(one, 1, MPI.INT, MPI.newIntBuffer(1), 1, MPI.INT, 0).waitFor();
            MPI.Finalize();
          }
        }
        """;
    Path file = Workspace.in(directory).write("Main.java", source);
    assertThat(
            Launch.program(file)
                .options("-Djava.lang.invoke.MethodHandle.TRACE_RESOLVE=true")
                .run()
                .assertSuccess()
                .stdout())
        .contains("(success)")
        .doesNotContainPattern("newInvokeSpecial .*\\(fail\\)");
  }
}
