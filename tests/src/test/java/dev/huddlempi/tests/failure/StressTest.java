package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.RunningJob;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Jobs under seeded mishaps. The harness fails any that hangs, or leaves a process or a file. */
class StressTest {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(60);
  private static final int OVERSUBSCRIBED = Runtime.getRuntime().availableProcessors() + 1;

  /** Longer than the launcher needs to find a deadlock. */
  private static final int LONG_STOP_MILLIS = 1200;

  static LongStream killSeeds() {
    return seeds("stress.kills");
  }

  static LongStream pauseSeeds() {
    return seeds("stress.pauses");
  }

  private static LongStream seeds(String countProperty) {
    long first = Long.getLong("stress.firstSeed", 0);
    return LongStream.range(first, first + Long.getLong(countProperty, 2));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("killSeeds")
  void aRankKilledAtAnyMomentIsNamedAndNothingRemains(long seed) throws InterruptedException {
    SplittableRandom random = new SplittableRandom(seed);
    try (RunningJob job = workload(seed, random.nextInt(2, 5)).start()) {
      // Odd seeds strike while the ranks start, even ones while they work.
      if (seed % 2 == 0) {
        job.awaitOutput(output -> output.contains(Workload.READY));
      } else {
        RunningJob.waitUntil(() -> !job.ranks().isEmpty(), Instant.now().plus(TIME_LIMIT));
      }
      Thread.sleep(random.nextInt(300));

      anyRank(job, random).destroyForcibly();

      assertThat(job.await().assertFailure(1, "was killed by signal 9").stderr()).hasLineCount(1);
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("pauseSeeds")
  void pausesRaiseNoReport(long seed) throws IOException, InterruptedException {
    survivesPauses(workload(seed, OVERSUBSCRIBED), seed);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("pauseSeeds")
  void pausesRaiseNoReportUnderCheck(long seed) throws IOException, InterruptedException {
    survivesPauses(workload(seed, OVERSUBSCRIBED).options("--check", "--seed", seed), seed);
  }

  private static void survivesPauses(Launch launch, long seed)
      throws IOException, InterruptedException {
    SplittableRandom random = new SplittableRandom(seed);
    try (RunningJob job = launch.start()) {
      job.awaitOutput(output -> output.contains(Workload.READY));
      Thread.sleep(random.nextInt(200));
      ProcessHandle rank = anyRank(job, random);
      signal("STOP", rank);
      try {
        Thread.sleep(seed % 2 == 0 ? LONG_STOP_MILLIS : random.nextInt(LONG_STOP_MILLIS));
      } finally {
        signal("CONT", rank);
      }
      Thread.sleep(random.nextInt(200));
      job.finishInput(new byte[1]);

      assertThat(job.await().assertSuccess().lines())
          .containsExactly(Workload.READY, Workload.DONE);
    }
  }

  private static Launch workload(long seed, int ranks) {
    return Launch.of(Workload.class).ranks(ranks).args(seed).timeLimit(TIME_LIMIT);
  }

  private static ProcessHandle anyRank(RunningJob job, SplittableRandom random) {
    List<ProcessHandle> ranks =
        job.ranks().stream().sorted(Comparator.comparingLong(ProcessHandle::pid)).toList();
    assertThat(ranks).as("living ranks").isNotEmpty();
    return ranks.get(random.nextInt(ranks.size()));
  }

  private static void signal(String name, ProcessHandle process)
      throws IOException, InterruptedException {
    Process kill = new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid()).start();
    assertThat(kill.waitFor()).as("status of kill -%s", name).isZero();
  }
}
