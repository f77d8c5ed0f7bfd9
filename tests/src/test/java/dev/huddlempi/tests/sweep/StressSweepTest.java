package dev.huddlempi.tests.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.huddlempi.tests.api.Checklist;
import dev.huddlempi.tests.harness.CompilerLog;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.traffic.RandomTraffic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The sweeps that take too long for every build, which the Maven profile {@code stress} runs: until
 * C2 has compiled the calls, and on more ranks. All use the JIT settings that a user's job gets.
 *
 * <p>The sizes are past those at which the collectives change algorithm: above 8 ranks a barrier in
 * shared memory counts arrivals, and above 16 short operands are gathered up a tree.
 */
@EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
@Timeout(value = 20, unit = TimeUnit.MINUTES)
class StressSweepTest {
  private static final Duration TIME_LIMIT = Duration.ofMinutes(15);
  private static final int HOT_RANKS = 2;

  @TempDir Path logs;

  /** Huddle lets C2 compile a call after 200,000 uses, which the passes must exceed. */
  @Test
  void collectivesAgreeWithTheModelUnderC2() throws IOException {
    assertRunsUnderC2(
        Launch.of(CollectiveSweep.class).args(1600),
        "bcast",
        "gather",
        "gatherv",
        "scatter",
        "scatterv",
        "allgather",
        "allgatherv",
        "alltoall",
        "alltoallv",
        "reduce",
        "allreduce",
        "reduceScatter",
        "scan",
        "exscan");
  }

  /**
   * C2 compiles window accesses only by inlining them into the program's own methods. The option
   * makes it compile those after 1,000 calls, which saves four fifths of the passes.
   */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void windowsAgreeWithTheModelUnderC2(boolean messagesOnly) throws IOException {
    assertRunsUnderC2(
        windowSweep(30, messagesOnly)
            .options("-XX:CompileCommand=CompileThresholdScaling,userland.*::*,0.2"),
        "put",
        "get",
        "accumulate",
        "getAccumulate");
  }

  @Test
  void messagesMatchInOrderUnderC2() throws IOException {
    assertRunsUnderC2(Launch.of(RandomTraffic.class).args(1, 800, 2000), "recv", "isend", "irecv");
  }

  @ParameterizedTest
  @CsvSource({"16, false", "16, true", "33, false", "33, true"})
  void collectivesAgreeWithTheModelOnManyRanks(int ranks, boolean messagesOnly) {
    run(Launch.of(CollectiveSweep.class).options("-Dhuddle.messagesOnly=" + messagesOnly), ranks);
  }

  @ParameterizedTest
  @CsvSource({"16, false", "16, true", "33, false", "33, true"})
  void windowsAgreeWithTheModelOnManyRanks(int ranks, boolean messagesOnly) {
    run(windowSweep(1, messagesOnly), ranks);
  }

  @ParameterizedTest
  @ValueSource(ints = {16, 33})
  void messagesMatchInOrderOnManyRanks(int ranks) {
    run(Launch.of(RandomTraffic.class).args(1, 2, 500 * ranks), ranks);
  }

  private static Launch windowSweep(int passes, boolean messagesOnly) {
    return Launch.of(Checklist.class)
        .options("-Dhuddle.messagesOnly=" + messagesOnly)
        .args(Collections.nCopies(passes, WindowSweep.class.getName()).toArray());
  }

  private static void run(Launch sweep, int ranks) {
    sweep.ranks(ranks).timeLimit(TIME_LIMIT).run().assertSuccess();
  }

  /** Runs a sweep, and checks in each rank's log that C2 has compiled these calls of the API. */
  private void assertRunsUnderC2(Launch sweep, String... calls) throws IOException {
    assumeTrue(
        Runtime.getRuntime().availableProcessors() >= HOT_RANKS,
        "Huddle keeps its calls with C1 when ranks outnumber cores");

    run(sweep.options(CompilerLog.options(logs)), HOT_RANKS);

    List<Path> files;
    try (Stream<Path> list = Files.list(logs)) {
      files = list.toList();
    }
    assertThat(files).hasSize(HOT_RANKS);
    for (Path log : files) {
      assertThat(
              CompilerLog.compiledByC2(log).stream()
                  .filter(method -> method.matches("dev\\.huddlempi\\.\\w+::.*"))
                  .map(method -> method.substring(method.indexOf("::") + 2)))
          .as("methods of the API that C2 has compiled")
          .contains(calls);
    }
  }
}
