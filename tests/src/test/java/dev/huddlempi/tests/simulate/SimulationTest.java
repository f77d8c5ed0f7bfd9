package dev.huddlempi.tests.simulate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.huddlempi.Mpi;
import dev.huddlempi.tests.api.SimulatedChecks;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Times are microseconds. On Ethernet the latency is 50, and the two sizes flow for 100 and 10,000.
 */
class SimulationTest {
  private static Map<String, Double> times(int ranks, String spec, Object... patterns) {
    Map<String, Double> times = new LinkedHashMap<>();
    Launch job = Launch.of(Timed.class).ranks(ranks).options("--simulate", spec).args(patterns);
    for (String line : job.run().assertSuccess().lines()) {
      times.put(line.split(" ")[0], Double.valueOf(line.split(" ")[1]));
    }
    return times;
  }

  private static void assertTimes(int ranks, String spec, Map<String, Double> expected) {
    Map<String, Double> times = times(ranks, spec, expected.keySet().toArray());
    expected.forEach(
        (pattern, time) ->
            assertThat(times.get(pattern)).as(pattern).isCloseTo(time, withinPercentage(1)));
  }

  @Test
  void patternsTakeTheTimesOfTheModel() {
    Map<String, Double> expected = new LinkedHashMap<>();
    expected.put("pingpong", 20 * (50 + 100.0));
    expected.put("pingpong-large", 20 * (50 + 10_000.0));
    expected.put("ring", 8 * (50 + 100.0));
    expected.put("chain-large", 50 + 7 * 10_000.0);
    expected.put("flat", 50 + 7 * 100.0);
    expected.put("flat-large", 7 * (50 + 10_000.0));
    expected.put("tree", 3 * (50 + 100.0));
    expected.put("tree-large", 3 * (50 + 10_000.0));
    expected.put("bcast", 3 * (50 + 1_600.0));
    expected.put("gather", 50 + 7 * 100.0);
    expected.put("late-receive", 20_000 + 100 + 100_000.0);
    expected.put("poll", 10_000 + 50 + 100.0);
    // The lock is one round trip. The get and the unlock behind it are another, with the data.
    expected.put("get", 2 * 50 + 2 * 50 + 100.0);
    assertTimes(8, "ethernet,cpu=0", expected);
  }

  @Test
  void theRanksOfANodeTalkThroughMemoryAndShareItsLink() {
    double inMemory = 0.3 + 1.25;
    assertTimes(
        4,
        " Latency = 0.05 ms, BANDWIDTH=1Gbit/s, cores=2, cpu=0,",
        Map.of(
            "pingpong", 20 * inMemory, "ring", 2 * inMemory + 2 * 150, "gather", 50 + 2 * 100.0));
  }

  /** Workers that take 1, 2 and 3 ms for a task do 11 tasks in 6 ms, and so 66 in 36. */
  @Test
  void aFarmBalancesByVirtualTimeAndRepeatsExactly() {
    Map<String, Double> first = times(4, "infiniband,cpu=0", "farm");

    assertThat(first.get("farm")).isCloseTo(36_000, withinPercentage(1));
    assertThat(times(4, "infiniband,cpu=0", "farm")).isEqualTo(first);
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void aProgramComputesWhatItDoesInARealRun() {
    String alone = Launch.source("examples/Heat.java").run().assertSuccess().stdout();

    assertThat(
            Launch.source("examples/Heat.java")
                .ranks(4)
                .options("--simulate", "ideal")
                .run()
                .assertSuccess()
                .stdout())
        .isEqualTo(alone);
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void theChecksOfCollectivesWindowsAndFilesPass(@TempDir Path directory) {
    Launch checks =
        Launch.of(SimulatedChecks.class)
            .ranks(3)
            .in(directory)
            .options("--simulate", "ethernet,cores=3");
    assertThat(checks.run().assertSuccess().lines()).hasSizeGreaterThan(20);
  }

  @Test
  void aDeadlockIsReportedAsInAnyJob() {
    Launch.mpj("programs.Failing")
        .ranks(3)
        .options("--simulate", "ethernet")
        .args("deadlock")
        .run()
        .assertFailure(1, "deadlock: no rank can go on");
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void aTimeoutShowsTheWaitingRanksInTheirCalls() {
    Launch.of(Endless.class)
        .ranks(2)
        .options("--simulate", "ethernet", "--timeout", 5)
        .run()
        .assertFailure(124, "rank 0: barrier at SimulationTest.java:");
  }

  static final class Endless {
    public static void main(String[] args) {
      Mpi.run(
          world -> {
            while (world.rank() == 1) {
              LockSupport.parkNanos(1_000_000);
            }
            world.barrier();
          });
    }
  }

  @Test
  void aBadSpecIsRefusedWithItsForms() {
    Outcome outcome = Launch.of(Timed.class).options("--simulate", "ethernet,latency=fast").run();

    outcome.assertFailure(2, "'latency=fast'", "ns, us, ms or s");
  }
}
