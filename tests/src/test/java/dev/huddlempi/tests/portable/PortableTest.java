package dev.huddlempi.tests.portable;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Comm;
import dev.huddlempi.Op;
import dev.huddlempi.junit.MpiTest;
import dev.huddlempi.launcher.platform.ArgumentFile;
import dev.huddlempi.tests.api.Checklist;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.RunningJob;
import dev.huddlempi.tests.harness.Workspace;
import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A cut through all of Huddle that needs no shell and no signal, and so runs on every system. It is
 * small enough for an emulator.
 */
@Tag("portable")
class PortableTest {
  private static final int RANKS = 3;
  private static final String QUICK_START = "-XX:TieredStopAtLevel=1";
  private static final List<String> AWKWARD_WORDS =
      List.of("a b", "", "say \"hi\"", "*", "ends in\\", "@file", "%PATH% & ^", "#", "é\nè");

  private Workspace work;

  @BeforeEach
  void makeWorkspace(@TempDir Path temporary) throws IOException {
    work = new Workspace(Files.createDirectories(temporary.resolve("mes données (2)")));
  }

  private Launch program(Object... arguments) {
    return Launch.of(Programs.class).ranks(RANKS).in(work.directory()).args(arguments);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MessageChecks RequestChecks ProgressChecks",
        "CollectiveChecks CommunicatorChecks",
        "WindowChecks",
        "FileViewChecks FileSharingChecks FileErrorChecks"
      })
  void theChecksOfAChapterPass(String classes) {
    Launch checks =
        Launch.of(Checklist.class)
            .ranks(RANKS)
            .in(work.directory())
            .options(QUICK_START, "-Dsignals=" + work.directory());
    for (String name : classes.split(" ")) {
      checks.args("dev.huddlempi.tests.api." + name);
    }
    assertThat(checks.run().assertSuccess().lines())
        .hasSizeGreaterThan(5)
        .allMatch(line -> line.startsWith("passed "));
  }

  @Test
  void theOpenMpiDialectWorks() {
    Launch tour = Launch.openmpi("programs.Tour").options(QUICK_START).ranks(RANKS).args(0);
    assertThat(tour.run().assertSuccess().lines())
        .hasSize(RANKS)
        .allMatch(line -> line.endsWith(" is done"));
  }

  @Test
  void theMpjDialectWorks() {
    Launch suite = Launch.mpj("programs.Suite").options(QUICK_START).ranks(RANKS).args("x", "y");
    assertThat(suite.run().assertSuccess().lines())
        .containsExactlyInAnyOrder("checked 0", "checked 1", "checked 2");
  }

  @MpiTest(ranks = RANKS)
  void anMpiTestRunsOnRanks(Comm world) {
    assertThat(world.allreduce(world.rank() + 1, Op.SUM)).isEqualTo(6);
  }

  @Test
  void aJobSpawnsAnother() {
    assertThat(program("parent").ranks(1).run().assertSuccess().lines())
        .containsExactly("from a child");
  }

  @Test
  void aDeadlockIsReported() {
    program("deadlock")
        .run()
        .assertFailure(
            1, "deadlock", "rank 0 -> rank 1 -> rank 2", "rank 0: recv at Programs.java:");
  }

  /** In the order of the ranks. */
  private static List<ProcessHandle> awaitRanks(RunningJob job) {
    return job.awaitOutput(output -> output.endsWith("\n") && output.lines().count() == RANKS)
        .lines()
        .sorted()
        .map(line -> ProcessHandle.of(Long.parseLong(line.split(" ")[1])).orElseThrow())
        .toList();
  }

  @Test
  void aKilledRankEndsTheOthersAfterTheirHooks() {
    try (RunningJob job = program("linger", work.directory()).start()) {
      List<ProcessHandle> ranks = awaitRanks(job);
      ranks.get(1).destroyForcibly();

      job.await().assertFailure(1, "huddle: rank 1 ");
      assertThat(ranks).noneMatch(ProcessHandle::isAlive);
      assertThat(work.directory().toFile().list()).containsOnly("hook-0", "hook-2");
    }
  }

  @Test
  void aKilledLauncherLeavesNothing() {
    try (RunningJob job = program("linger", work.directory()).start()) {
      List<ProcessHandle> ranks = awaitRanks(job);
      assertThat(job.directories()).hasSize(1);
      ranks.get(0).parent().orElseThrow().destroyForcibly();

      // A zombie has no command.
      RunningJob.waitUntil(
          () ->
              job.directories().isEmpty()
                  && ranks.stream()
                      .allMatch(rank -> !rank.isAlive() || rank.info().command().isEmpty()),
          Instant.now().plusSeconds(30));
      assertThat(job.directories()).isEmpty();
      assertThat(ranks).allMatch(rank -> !rank.isAlive() || rank.info().command().isEmpty());
    }
  }

  @Test
  void aTracedRunIsSummarisedAndReplayed() {
    Path journal = work.resolve("première fois");
    String recorded = program("echo").options("--trace", journal).run().assertSuccess().stdout();

    assertThat(Launch.huddle("trace", "summary", journal).run().assertSuccess().stdout())
        .contains("3 ranks");
    assertThat(program("echo").options("--replay", journal).run().assertSuccess().stdout())
        .isEqualTo(recorded);
  }

  /** Starts {@code java} with exactly these words, whatever the system does to a command line. */
  private Launch java(List<String> first, List<String> rest) throws IOException {
    List<String> words = new ArrayList<>(first);
    words.addAll(rest);
    Path file = Files.write(work.resolve("words"), ArgumentFile.encode(words));
    return Launch.java("@" + file).in(work.directory());
  }

  private static List<String> huddleRun(String... launcherOptions) {
    List<String> words = new ArrayList<>(List.of(launcherOptions));
    words.addAll(List.of("-jar", Launch.ROOT.resolve("lib/huddle-cli.jar").toString()));
    words.addAll(List.of("run", "-np", "2"));
    return words;
  }

  private static List<String> echo(String classPath, String text) {
    List<String> words =
        new ArrayList<>(
            List.of("-Dtext=" + text, "-cp", classPath, Programs.class.getName(), "echo"));
    words.addAll(AWKWARD_WORDS);
    return words;
  }

  private static void assertEchoes(Outcome outcome, String text) {
    List<String> words = new ArrayList<>(AWKWARD_WORDS);
    words.add(text);
    assertThat(outcome.assertSuccess().lines()).hasSize(2).containsOnly(Programs.encoded(words));
  }

  @Test
  void argumentsAndALongClassPathReachTheRanksUnchanged() throws IOException {
    List<Object> path = new ArrayList<>(List.of(Launch.location(Programs.class)));
    IntStream.range(0, 1000).forEach(i -> path.add(work.resolve("library " + i)));
    String text = "\"quoted\" *.java \\";

    assertEchoes(java(huddleRun(), echo(Launch.path(path.toArray()), text)).run(), text);
  }

  @Test
  void plainJavaKeepsArgumentsWhole() {
    String path =
        Launch.path(Launch.ROOT.resolve("lib/huddle-api.jar"), Launch.location(Programs.class));
    Launch plain =
        Launch.java("-Dhuddle.np=2", "-cp", path, Programs.class.getName(), "echo", "a b", "é");

    assertThat(plain.run().assertSuccess().lines())
        .hasSize(2)
        .containsOnly(Programs.encoded(List.of("a b", "é", "")));
  }

  /** The properties stand for a console, whose encoding on Windows is not that of a pipe. */
  @Test
  void ranksEncodeTheirOutputForTheLaunchersConsole() throws IOException {
    List<String> launcher = huddleRun("-Dstdout.encoding=IBM850", "-Dsun.stdout.encoding=IBM850");
    List<String> program =
        List.of(
            "-cp", Launch.location(Programs.class).toString(), Programs.class.getName(), "accents");
    Path output = work.resolve("output");

    Process job = java(launcher, program).command().redirectOutput(output.toFile()).start();

    assertThat(job.onExit().join().exitValue()).isZero();
    assertThat(Files.readAllLines(output, Charset.forName("IBM850")))
        .containsExactly(Programs.ACCENTS, Programs.ACCENTS);
  }

  @Test
  void theCommandsOfBothDialectsWork() throws IOException {
    work.write(
        "Lab.java",
        "class Lab { public static void main(String[] args) throws Exception { mpi.MPI.Init(args);"
            + " System.out.println(mpi.MPI.COMM_WORLD.getSize()); mpi.MPI.Finalize(); } }");
    script("mpijavac", "Lab.java").run().assertSuccess();
    assertThat(script("mpirun", "-np", 2, "java", "Lab").run().assertSuccess().lines())
        .containsExactly("2", "2");

    work.write(
        "Old.java",
        "class Old { public static void main(String[] args) { mpi.MPI.Init(args);"
            + " System.out.println(mpi.MPI.COMM_WORLD.Size()); mpi.MPI.Finalize(); } }");
    assertThat(script("mpjrun.sh", "-np", 2, "Old.java").run().assertSuccess().lines())
        .containsExactly("2", "2");
  }

  @Test
  void aScriptOnThePathIsFoundByItsBareName() throws IOException {
    boolean windows = OS.WINDOWS.isCurrentOs();
    Path script =
        windows
            ? work.write("tools/greet.cmd", "@echo hello %OMPI_COMM_WORLD_RANK%\r\n")
            : work.write("tools/greet", "#!/bin/sh\necho hello $OMPI_COMM_WORLD_RANK\n");
    assertThat(script.toFile().setExecutable(true)).isTrue();
    Launch greet =
        script("mpiexec", "-np", 2, "greet")
            .env("PATH", script.getParent() + File.pathSeparator + System.getenv("PATH"));

    assertThat(greet.run().assertSuccess().lines()).containsExactlyInAnyOrder("hello 0", "hello 1");
  }

  private Launch script(String name, Object... words) {
    return Launch.commandLine(Launch.script(name)).args(words).in(work.directory());
  }
}
