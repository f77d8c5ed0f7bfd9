package dev.huddlempi.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.OldSummary;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * The programs of a release still compile against today's jars and give the right results, and its
 * journal still opens. If this fails, mend Huddle: the archive must never change.
 *
 * <p>The archive holds files of commit abbaf67 under their paths there: the examples, the pages
 * that have Java code, and the test programs of the two dialects, for which the pages show almost
 * no code. Its {@code journal} is a trace of MasterWorker on 3 ranks that was written by that
 * commit, with the program's output and the summary. Its {@code journal-files} is such a trace of
 * the program in that folder, whose calls make collectives of their own.
 */
class ReleasedProgramsTest extends ExampleChecks {
  private static final String ARCHIVE = "/released/abbaf67.zip";
  private static final String DIALECT_MAIN =
      """
      package programs;
      import mpi.MPI;
      class Main {
        public static void main(String[] args) throws Exception { MPI.Init(args); %s MPI.Finalize(); }
      }
      """;

  private static Path release;
  private static Workspace work;
  private static ManualCode manual;

  @BeforeAll
  static void unpackAndCompile(@TempDir Path temporary) throws IOException {
    release = temporary.resolve("release");
    try (ZipInputStream zip =
        new ZipInputStream(ReleasedProgramsTest.class.getResourceAsStream(ARCHIVE))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        Path file = release.resolve(entry.getName());
        Files.createDirectories(file.getParent());
        Files.copy(zip, file);
      }
    }
    work = Workspace.in(temporary);
    manual = new ManualCode(release, work, ManualCode.files(release.resolve("examples"), ".java"));
  }

  @Override
  Launch example(String name, int ranks) {
    return work.launch(name).ranks(ranks);
  }

  @Test
  void theCodeInTheManualRuns() {
    manual.assertRuns();
  }

  /** The README does not list this program's output. */
  @Test
  void theProgramInTheReadmeAddsUpTheRanks() {
    assertThat(example("Sum", 3).run().assertSuccess().lines())
        .containsExactlyInAnyOrder("rank 0 of 3: 3", "rank 1 of 3: 3", "rank 2 of 3: 3");
  }

  @ParameterizedTest
  @MethodSource("dev.huddlempi.tests.examples.MistakesTest#mistakes")
  void eachMistakeIsReported(String name, int ranks, String cause) {
    assumeTrue(Files.exists(work.resolve(name + ".class")), "the release has this program");

    example(name, ranks).run().assertFailure(1, cause);
  }

  @Test
  void theProgramsInOpenMpisDialectCompileAndRun(@TempDir Path classes) throws IOException {
    runDialect(
        "openmpi",
        "mpi.jar",
        classes,
        """
        MPI.COMM_WORLD.setErrhandler(MPI.ERRORS_RETURN);
        new Requests().check();
        new Datatypes().check();
        new Movements(false).check();
        new Reductions(true).check();
        """);
  }

  @Test
  void theProgramsInMpjExpressDialectCompileAndRun(@TempDir Path classes) throws IOException {
    runDialect(
        "mpj",
        "mpj.jar",
        classes,
        """
        MessageChecks.run();
        DatatypeChecks.run();
        CollectiveChecks.run();
        ReductionChecks.run();
        """);
  }

  /**
   * Compiles all of a dialect's programs, but runs only the given checks: some others demand errors
   * for calls that Huddle now accepts.
   */
  private static void runDialect(String dialect, String jar, Path classes, String checks)
      throws IOException {
    Path sources = release.resolve("tests/src/" + dialect);
    Files.writeString(sources.resolve("Main.java"), DIALECT_MAIN.formatted(checks));
    String path = Launch.path(classes, Launch.location(Assertions.class));
    ManualCode.compile(
        ManualCode.files(sources, ".java"),
        Launch.path(path, Launch.ROOT.resolve("lib").resolve(jar)),
        classes);

    work.launch("--dialect", dialect, "-cp", path, "programs.Main")
        .options("-XX:TieredStopAtLevel=1")
        .ranks(2)
        .run()
        .assertSuccess();
  }

  @Test
  void theJournalOpensAndReplays() throws IOException {
    Path journal = release.resolve("journal");

    OldSummary.assertAllShownIn(
        Launch.huddle("trace", "summary", journal).run().assertSuccess().stdout(),
        journal.resolve("summary.txt"));
    assertThat(
            example("MasterWorker", 3).options("--replay", journal).run().assertSuccess().stdout())
        .isEqualTo(Files.readString(journal.resolve("output.txt")));
  }

  @Test
  void theJournalOfFilesAndWindowsReplays(@TempDir Path directory) {
    Path journal = release.resolve("journal-files");

    assertThat(
            Launch.huddle(
                    "run",
                    "--replay",
                    journal,
                    journal.resolve("Stores.java"),
                    directory.resolve("data"))
                .run()
                .assertSuccess()
                .lines())
        .containsExactly("12 bytes");
  }
}
