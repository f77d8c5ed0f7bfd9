package dev.huddlempi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MpirunTest {
  private static final String MAIN =
      """
      import mpi.*;
      public class Main {
        public static void main(String[] args) throws MPIException {
          MPI.Init(args);
          Comm world = MPI.COMM_WORLD;
          System.out.println(world.getRank() + "/" + world.getSize() + " " + world.getAttr(MPI.APPNUM)
              + " " + System.getenv("V") + " " + System.getProperty("p") + " " + java.util.List.of(args)
              + " " + new java.io.File("").getAbsoluteFile().getName());
          MPI.Finalize();
        }
      }
      """;

  private static Workspace work;

  @BeforeAll
  static void compile(@TempDir Path parent) throws IOException {
    work = Workspace.in(parent);
    work.write("Main.java", MAIN);
    Files.createDirectory(work.resolve("sub"));
    run("mpijavac Main.java").assertSuccess();
  }

  private static Outcome run(String commandLine) {
    List<Object> words = new ArrayList<>(List.of(commandLine.split(" ", -1)));
    words.set(0, Launch.ROOT.resolve("bin/" + words.get(0)));
    return Launch.commandLine(words.toArray()).in(work.directory()).run();
  }

  @Test
  void aCompiledClassRunsAndHarmlessFlagsAreIgnored() {
    Outcome outcome =
        run(
            "mpirun --oversubscribe --allow-run-as-root --mca btl ^tcp -mca a b --bind-to none --map-by=core"
                + " --use-hwthread-cpus --report-bindings -np 2 java -Dp=q Main -np 9");
    assertThat(outcome.assertSuccess().lines())
        .containsExactlyInAnyOrder(
            "0/2 0 null q [-np, 9] my work", "1/2 0 null q [-np, 9] my work");
  }

  @Test
  void severalProgramsShareOneWorld() {
    Path java = Path.of(System.getProperty("java.home"), "bin", "java");
    Outcome outcome =
        run(
            "mpiexec -x V=a=b -x HOME -n 2 java Main one : -c 1 -x V=c -wdir sub "
                + java
                + " -cp .. Main : -np 1 java Main.java two");
    assertThat(outcome.assertSuccess().lines())
        .containsExactlyInAnyOrder(
            "0/4 0 a=b null [one] my work",
            "1/4 0 a=b null [one] my work",
            "2/4 1 c null [] sub",
            "3/4 2 a=b null [two] my work");
  }

  @Test
  void aScriptsJavaBecomesTheRank() throws IOException {
    Path script =
        work.write(
            "start.sh", "#!/bin/sh\n\"$JAVA_HOME/bin/java\" Main \"$1$OMPI_COMM_WORLD_RANK\"\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Outcome outcome = run("mpirun -np 2 ./start.sh r");
    assertThat(outcome.status()).isZero();
    assertThat(outcome.lines())
        .containsExactlyInAnyOrder("0/2 0 null null [r0] my work", "1/2 0 null null [r1] my work");
  }

  @Test
  void taggedOutputNamesTheRankAndTheStream() throws IOException {
    work.write("talk.sh", "printf 'a\\n\\nb'; sleep 0.2; echo c; echo d >&2");
    Outcome outcome = run("mpirun --tag-output -np 1 sh talk.sh");
    assertThat(outcome.lines())
        .containsExactly("[1,0]<stdout>: a", "[1,0]<stdout>: ", "[1,0]<stdout>: bc");
    assertThat(outcome.stderr()).isEqualTo("[1,0]<stderr>: d\n");
    assertThat(run("huddle run --tag-output -np 2 Main").assertSuccess().lines())
        .containsExactlyInAnyOrder(
            "[1,0]<stdout>: 0/2 0 null null [] my work",
            "[1,1]<stdout>: 1/2 0 null null [] my work");
  }

  @Test
  void outputCanBeStampedMergedAndCopiedToFiles() throws IOException {
    work.write("both.sh", "echo out$OMPI_COMM_WORLD_RANK; echo err >&2");
    assertThat(
            run("mpirun --map-by ppr:3:node --timestamp-output --merge-stderr-to-stdout sh both.sh")
                .assertSuccess()
                .lines())
        .hasSize(6)
        .allMatch(line -> line.matches(".*\\d:\\d\\d:\\d\\d.* (out\\d|err)"));
    run("mpirun -np 2 --output-filename logs sh both.sh");
    assertThat(work.resolve("logs/1/rank.1/stdout")).hasContent("out1");
    assertThat(work.resolve("logs/1/rank.1/stderr")).hasContent("err");
    assertThat(
            run("mpirun -np 1 --output file=100%r:NOCOPY:raw sh both.sh").assertSuccess().lines())
        .isEmpty();
    assertThat(work.resolve("100%r.1.0.out")).hasContent("out0");
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "ALL, 0 1 2", "none, ''"})
  void theInputGoesToTheChosenRanks(String choice, String readers) {
    Outcome outcome =
        Launch.commandLine(
                Launch.ROOT.resolve("bin/mpirun"),
                "-np",
                3,
                "--stdin",
                choice,
                "sh",
                "-c",
                "! read line || echo $OMPI_COMM_WORLD_RANK")
            .stdin("hello\n")
            .run();
    assertThat(String.join(" ", outcome.assertSuccess().lines().stream().sorted().toList()))
        .isEqualTo(readers);
  }

  @Test
  void theWorkingDirectoryEndsEveryClassPath() {
    assertThat(run("mpirun -np 1 java -cp sub Main").assertSuccess().lines()).hasSize(1);
  }

  @Test
  void aNativeProgramIsLeftToTheNextMpirunOnThePath() throws IOException {
    Path program = work.write("a.out", "\0libmpi.so.40\0MPI_Init\0");
    Path other = work.write("native/mpirun", "#!/bin/sh\necho native \"$@\"; exit 7\n");
    assertThat(program.toFile().setExecutable(true) && other.toFile().setExecutable(true)).isTrue();
    Path bin = Launch.ROOT.resolve("bin");
    Path wrapper = work.write("shims/mpirun", "#!/bin/sh\nexec '" + bin + "/mpirun' \"$@\"\n");
    assertThat(wrapper.toFile().setExecutable(true)).isTrue();
    Outcome outcome =
        Launch.commandLine(bin.resolve("mpirun"), "-np", 2, "--xml", "./a.out")
            .env(
                "PATH",
                Launch.path(wrapper.getParent(), bin, other.getParent(), System.getenv("PATH")))
            .in(work.directory())
            .run();
    assertThat(outcome.status()).isEqualTo(7);
    assertThat(outcome.lines()).containsExactly("native -np 2 --xml ./a.out");
    assertThat(run("mpirun -np 1 echo ./a.out").assertSuccess().lines()).containsExactly("./a.out");
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void aTracedProgramMayNameHuddlesJarsItself() {
    Path api = Launch.ROOT.resolve("lib/huddle-api.jar");
    Outcome outcome =
        work.launch("Main").ranks(1).options("--trace", "run1", "-cp", Launch.path(api, ".")).run();
    assertThat(outcome.status()).as(outcome.toString()).isZero();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "localhost slots=3\n",
        "\uFEFF# my laptop\r\n\r\n  LocalHost\tSlots = 2 max_slots=8 # both\r\nme@127.0.0.1",
        "localhost:2\n::1\n"
      })
  void aHostFileGivesTheNumberOfRanks(String text) throws IOException {
    work.write("hosts", text);
    assertThat(run("mpirun --hostfile hosts echo x").assertSuccess().lines())
        .containsExactly("x", "x", "x");
  }

  @Test
  void aRemoteHostInAFileIsRefusedWithItsLine() throws IOException {
    work.write("cluster", "localhost\nnode2.invalid slots=4\n");
    run("mpirun -machinefile cluster -np 1 java Main")
        .assertFailure(1, "cluster, line 2: node2.invalid is not this machine", "shared memory");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-H localhost,node2.invalid java Main | 1 | node2.invalid is not this machine",
        "-H localhost:many java Main | 1 | cannot read 'localhost:many'",
        "-np 2 Main | 1 | put the word java before it",
        "-np 2 java Absent | 1 | there is no class Absent",
        "-np 0 java Main | 2 | cannot start 0 ranks",
        "-np 1 java Main : java Main | 2 | needs its own -np",
        "-np 2 --stdin 2 cat | 2 | a rank from 0 to 1",
        "--map-by ppr:many java Main | 2 | must have the form ppr:N:node",
        "--output xml java Main | 2 | not 'xml'",
        "--fast java Main | 2 | Unknown option"
      })
  void mistakesAreNamed(String words, int status, String text) {
    run("mpirun " + words).assertFailure(status, text);
  }

  @Test
  void mpijavacKeepsTheClassPathAndTheCompilersStatus() throws IOException {
    assertThat(run("mpijavac --showme -cp libs -d out A.java").assertSuccess().stdout().strip())
        .matches(".*javac -cp libs:.*mpi\\.jar -d out A\\.java");
    work.write("Broken.java", "class Broken { mpi.Absent field; }");
    run("mpijavac Broken.java").assertFailure(1, "Broken.java:1");
  }
}
