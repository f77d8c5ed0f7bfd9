package dev.huddlempi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The distribution, unpacked into a path with a space and used through a symbolic link. */
class ArchiveTest {
  private static Workspace work;
  private static Path home;

  @BeforeAll
  static void unpack(@TempDir Path temporary) throws IOException {
    work = Workspace.in(temporary);
    home = Files.createDirectory(work.resolve("my tools"));
    String version = Launch.huddle("--version").run().stdout().strip();
    Path archive = Launch.ROOT.resolve("dist/target/" + version.replace(' ', '-') + ".tar.gz");
    Launch.commandLine("tar", "xzf", archive, "--strip-components=1")
        .in(home)
        .run()
        .assertSuccess();
    // A file in the way keeps class archives from being made, as a read-only directory does.
    Files.createFile(home.resolve("lib/archives"));
    Files.createSymbolicLink(work.resolve("huddle"), home.resolve("bin/huddle"));
  }

  @Test
  void runsAnExample() {
    Launch hello = work.launch(home.resolve("examples/Hello.java")).through(work.resolve("huddle"));

    assertThat(hello.ranks(3).run().assertSuccess().lines()).hasSize(3);
  }

  @Test
  void servesAsMpjHome() throws IOException {
    String source =
        "class Lab { public static void main(String[] args) { mpi.MPI.Init(args); System.out.println(mpi.MPI.COMM_WORLD.Size()); } }";
    Workspace.tool("javac", "-cp", home.resolve("lib/mpj.jar"), work.write("Lab.java", source));
    Launch lab = Launch.commandLine(home.resolve("bin/mpjrun.sh"), "-np", 1, "Lab");

    assertThat(lab.in(work.directory()).run().assertSuccess().lines()).containsExactly("1");
  }

  @Test
  void bashCompletesOptions() {
    String script =
        "source <(./huddle completion); COMP_WORDS=(huddle run --thr); COMP_CWORD=2;"
            + " COMP_LINE='huddle run --thr'; _complete_huddle; echo \"${COMPREPLY[@]}\"";

    assertThat(Launch.commandLine("bash", "-c", script).in(work.directory()).run().lines())
        .containsExactly("--threads");
  }
}
