package dev.huddlempi.tests.junit;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.JunitRun;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import org.jacoco.agent.rt.RT;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestExecutionResult.Status;
import org.opentest4j.AssertionFailedError;

/** What a build sees of tests that run on ranks. */
class MpiTestTest {
  private static final String DIALECT_TEST =
      """
      import static org.junit.jupiter.api.Assertions.assertEquals;
      import dev.huddlempi.junit.MpiTest;
      import mpi.MPI;
      class Lab {
        static class OnlyInRanks {
          static int size() throws Exception { return MPI.COMM_WORLD.%s(); }
        }
        @MpiTest(ranks = 3) void bare() throws Exception { assertEquals(3, OnlyInRanks.size()); }
        @MpiTest(ranks = 3) void whole() throws Exception {
          MPI.Init(new String[0]);
          assertEquals(3, OnlyInRanks.size());
          MPI.Finalize();
        }
        @MpiTest(ranks = 3) void bareAgain() throws Exception { MPI.COMM_WORLD.%s(); }
      }
      """;

  @TempDir Path temporary;

  @Test
  void ranksGoThroughTheLifeCycleAndAreReused() throws IOException {
    System.setProperty(Samples.LOG_PROPERTY, temporary.toString());
    Map<String, TestExecutionResult> results = JunitRun.of(Samples.LifeCycle.class.getName());

    assertThat(results.keySet())
        .containsExactly(
            "failsOnOneRank 3 ranks", "sharesDirectories 3 ranks", "callsInitItself 3 ranks");
    AssertionFailedError failure = (AssertionFailedError) thrown(results, "failsOnOneRank 3 ranks");
    assertThat(failure)
        .hasMessage("on 3 ranks, rank 2: half the rank ==> expected: <0> but was: <1>");
    assertThat(failure.getExpected().getValue()).isEqualTo(0);
    assertThat(failure.getActual().getValue()).isEqualTo(1);
    assertThat(failure.getStackTrace())
        .anyMatch(frame -> frame.getMethodName().equals("failsOnOneRank"));
    for (int rank = 0; rank < 3; rank++) {
      List<String> log = Files.readAllLines(temporary.resolve("rank-" + rank));
      assertThat(log)
          .containsExactly(
              "before all",
              log.get(1),
              "failsOnOneRank [before 3]",
              log.get(1),
              "sharesDirectories [before 3, directories true true]",
              "callsInitItself [before 3, before inner, size 3]",
              "after all");
    }
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void noMishapHangsTheBuildOrSpoilsTheNextTest() {
    Map<String, TestExecutionResult> results =
        JunitRun.of(Samples.Mishaps.class.getName(), Samples.SlowAndUntidy.class.getName());

    assertThat(results.get("a1NeedsPeers 1 rank").getStatus()).isEqualTo(Status.ABORTED);
    for (String passing : List.of("a1NeedsPeers", "a2LeavesAMessage", "b1FindsNoMessage")) {
      assertThat(results.get(passing + " 3 ranks").getThrowable()).isEmpty();
    }
    assertThat(thrown(results, "b2ThrowsWhileOthersWait 3 ranks"))
        .hasMessageMatching("on 3 ranks, rank 1: .*Unsendable");
    assertThat(thrown(results, "deadlocks 3 ranks"))
        .hasMessageContainingAll("deadlock", "recv at Samples.java:", "the end of the test");
    assertThat(thrown(results, "sleeps 1 rank")).isInstanceOf(TimeoutException.class);
    assertThat(thrown(results, "takesItsJvmDown 1 rank"))
        .hasMessageContaining("rank 0 exited with status 3");
    assertThat(thrown(results, "worksByLuck 1 rank")).hasMessageContaining("never completed");
    assertThat(results.get("oneSkipsAndIsMissed 3 ranks").getStatus()).isEqualTo(Status.ABORTED);
    assertThat(thrown(results, "oneSkipsAndTwoDeadlock 3 ranks")).hasMessageContaining("The cycle");
    assertThat(thrown(results, "neverRuns 1 rank")).hasMessageContaining("before() timed out");
    assertThat(thrown(results, "Samples$SlowAndUntidy"))
        .hasStackTraceContaining("rank 0: on a rank");
    assertThat(thrown(results, "hasNoRanks()")).hasMessageContaining("1 to 512");
    assertThat(thrown(results, "isNoMpiTest isNoMpiTest()")).hasMessageContaining("@MpiTest");
    assertThat(ProcessHandle.current().children()).isEmpty();
  }

  @Test
  void ranksGetWhatJunitAndTheBuildHaveSetUp() {
    Outcome outcome = JunitRun.inOwnJvm("").args(FeatureSamples.class.getName()).run();

    assertThat(outcome.stdout())
        .doesNotContain("SUCCESSFUL")
        .contains(
            "asserts 1 rank FAILED on 1 rank, rank 0: asserted",
            "rank 0: a value, set late, 0,5",
            "rank 0: field 7",
            "rank 0: constructor 8",
            "rank 0: verified 1",
            "rank 0: closed",
            "rank 0: no server on a rank",
            "ran with --check")
        .containsPattern("(?s)timed out after 1 second.*rank 0.* at FeatureSamples.java:\\d+");
  }

  @Test
  void eachParameterAndEachRepetitionRunsOnEachNumberOfRanks() {
    Map<String, TestExecutionResult> results = JunitRun.of(Samples.Multiplied.class.getName());

    assertThat(results.keySet())
        .containsExactlyInAnyOrder(
            "sums [1] 2, a",
            "sums [2] 5, b",
            "sums 3 ranks, [1] 2, a",
            "sums 3 ranks, [2] 5, b",
            "repeats repetition 1 of 2",
            "repeats repetition 2 of 2",
            "repeats 3 ranks, repetition 1 of 2",
            "repeats 3 ranks, repetition 2 of 2",
            "hasOneSize [1] 7");
    assertThat(thrown(results, "sums [1] 2, a")).hasMessage("on 1 rank, rank 0: a2");
    assertThat(thrown(results, "sums 3 ranks, [2] 5, b")).hasMessage("on 3 ranks, rank 0: b15");
    assertThat(thrown(results, "repeats 3 ranks, repetition 2 of 2"))
        .hasMessage("on 3 ranks, rank 0: 6");
    assertThat(results.get("repeats repetition 1 of 2").getThrowable()).isEmpty();
    assertThat(thrown(results, "hasOneSize [1] 7")).hasMessage("on 3 ranks, rank 0: 21");
  }

  private static Throwable thrown(Map<String, TestExecutionResult> results, String test) {
    assertThat(results).containsKey(test);
    return results.get(test).getThrowable().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({"mpi.jar, getSize, barrier, false", "mpj.jar, Size, Barrier, true"})
  void aDialectIsInitializedAndCoverageComesFromTheRanks(
      String jar, String size, String barrier, boolean asThreads) throws IOException {
    Workspace work = Workspace.in(temporary);
    String path = Launch.path(work.directory(), Launch.ROOT.resolve("lib/" + jar));
    Workspace.tool(
        "javac",
        "-cp",
        Launch.path(path, System.getProperty("java.class.path")),
        work.write("Lab.java", DIALECT_TEST.formatted(size, barrier)));
    Path coverage = work.resolve("coverage.exec");
    String agent =
        "-javaagent:" + Launch.location(RT.class) + "=includes=Lab*,destfile=" + coverage;
    Launch run =
        asThreads
            ? JunitRun.inOwnJvm(
                path,
                agent,
                "-Dhuddle.threads=true",
                "--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED")
            : JunitRun.inOwnJvm(path, agent);

    assertThat(run.args("Lab").run().assertSuccess().lines())
        .containsExactlyInAnyOrder(
            "bare 3 ranks SUCCESSFUL", "whole 3 ranks SUCCESSFUL", "bareAgain 3 ranks SUCCESSFUL");
    assertThat(Files.readString(coverage, ISO_8859_1)).contains("Lab$OnlyInRanks");
  }
}
