package dev.huddlempi.tests.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.junit.MpiTest;
import dev.huddlempi.tests.harness.JunitRun;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.platform.engine.TestExecutionResult;

class ExploreTest {
  private static Launch explore(int ranks, Object... arguments) {
    return Launch.of(Races.class).ranks(ranks).options("--explore").args(arguments);
  }

  @Test
  void fourSendersGive24OrdersAndDifferentResults() {
    Outcome outcome = explore(5, "arrivals", "none").run();

    outcome.assertFailure(
        0, "24 orders, which is all of them (48 runs", "different results", ": 1234");
    assertThat(outcome.lines()).containsExactly("1234");
  }

  @ParameterizedTest
  @CsvSource({"pairs, 6, 16", "some, 4, 7", "polls, 2, 4", "tickets, 3, 6"})
  void eachOrderRunsOnceForEachWayOfBuffering(String program, int ranks, int orders) {
    explore(ranks, program)
        .run()
        .assertFailure(0, orders + " orders, which is all of them (" + 2 * orders + " runs");
  }

  /** A program that calls {@code System.exit} gets new JVMs for each run. */
  @ParameterizedTest
  @CsvSource({"return", "exit"})
  void everyRunStartsFreshWithTheSameInput(String end) {
    Outcome outcome = explore(2, "fresh", end).stdin("7\n").run();

    assertThat(outcome.stderr().strip())
        .isEqualTo(
            "huddle: no failure in 1 order, which is all of them (2 runs, with and without buffering).");
    assertThat(outcome.lines()).containsExactly("Point[x=7] 0 null", "Point[x=7] 0 null");
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void aRareFailureIsFoundAndItsCommandRepeatsIt(@TempDir Path directory) {
    Outcome search = explore(6, "arrivals", "52413").run();

    search.assertFailure(
        1, "arrived as 52413", "rank 0: recv at Races.java:53 matches rank 5, of ranks 1-5");
    List<String> report = search.stderr().lines().toList();
    String command = report.get(report.size() - 1);
    for (int again = Integer.getInteger("replays", 1); again > 0; again--) {
      Launch.commandLine("sh", "-c", command).run().assertFailure(1, "arrived as 52413");
    }
    Launch.commandLine("sh", "-c", command.replace(" run ", " run --trace run1 "))
        .in(directory)
        .run()
        .assertFailure(1, "arrived as 52413");
    assertThat(directory.resolve("run1")).isNotEmptyDirectory();
  }

  @Test
  void aMatchThatOnlyBufferingOpensIsTried() {
    explore(3, "buffered-only")
        .run()
        .assertFailure(1, "deadlock", "with buffering", "matches rank 2", "--order b.");
  }

  @Test
  void aProgramWithoutFinalizeGetsAWarning() {
    Launch.of(Unfinished.class)
        .ranks(2)
        .options("--explore")
        .run()
        .assertFailure(0, "ranks 0-1 ended without calling Finalize");
  }

  static final class Unfinished {
    public static void main(String[] args) {
      Mpi.init().barrier();
    }
  }

  @Test
  void aSearchThatIsCutShortProvesNothing() {
    Outcome outcome = explore(4, "arrivals", "none").options("--max-runs", 5).run();

    assertThat(outcome.assertFailure(0, "not all of them", "budget of 5 runs").stderr())
        .doesNotContain("is all of them");
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void pollingForAMessageThatNeverComesIsATimeout() {
    explore(2, "polls-in-vain").run().assertFailure(124, "only waited and polled", "--order u");
  }

  @ParameterizedTest
  @CsvSource({"random, has sent other messages from rank 0", "threads, calls MPI from two threads"})
  void aProgramThatDoesNotRepeatItselfGetsNoVerdict(String program, String reason) {
    explore(2, program).run().assertFailure(125, "no verdict", reason);
  }

  @Test
  void anOrderThatIsWrongOrDoesNotFitIsRefused() {
    Launch.of(Races.class).options("--order", "x.1").run().assertFailure(2, "'x.1' is no order");
    Launch.of(Races.class).options("--max-runs", 1).run().assertFailure(2, "only with --explore");
    Launch.of(Races.class)
        .ranks(2)
        .options("--order", "u.0-3")
        .args("arrivals", "none")
        .run()
        .assertFailure(1, "has not followed the order u.0-3");
  }

  /** Wrong on purpose, but for the first. */
  static class Samples {
    private static int firstSender(Comm world) {
      if (world.rank() > 0) {
        world.send(Buf.EMPTY, 0, 0);
        return 1;
      }
      int first = world.recv(Buf.EMPTY, Mpi.ANY_SOURCE, 0).source();
      world.recv(Buf.EMPTY, Mpi.ANY_SOURCE, 0);
      return first;
    }

    @MpiTest(ranks = 3, explore = true)
    void anyOrder(Comm world) {
      assertThat(firstSender(world)).isIn(1, 2);
    }

    @MpiTest(ranks = 3, explore = true)
    void oneOrder(Comm world) {
      assertThat(firstSender(world)).isEqualTo(1);
    }

    @MpiTest(ranks = 3, order = "u.0-1")
    void repeated(Comm world) {
      assertThat(firstSender(world)).isEqualTo(1);
    }
  }

  @Test
  void aTestIsExploredToo() {
    Map<String, TestExecutionResult> results = JunitRun.of(Samples.class.getName());

    assertThat(results.get("anyOrder 3 ranks").getThrowable()).isEmpty();
    assertThat(results.get("oneOrder 3 ranks").getThrowable().orElseThrow())
        .hasStackTraceContaining("matches rank 2, of ranks 1-2")
        .hasStackTraceContaining(".0-1\" in place of explore = true");
    assertThat(results.get("repeated 3 ranks").getThrowable().orElseThrow())
        .hasMessageContaining("but was: 2");
  }
}
