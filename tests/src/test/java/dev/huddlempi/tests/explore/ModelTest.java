package dev.huddlempi.tests.explore;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Compares what {@code --explore} visits with a model that tries every interleaving. */
class ModelTest {
  private static final int PROGRAMS = Boolean.getBoolean("stress.sweeps") ? 400 : 6;
  private static final int MOST_OUTCOMES = 16;

  @Test
  @Timeout(value = 20, unit = TimeUnit.MINUTES)
  void everyOutcomeOfRandomProgramsIsVisitedAndNoOther(@TempDir Path directory) throws IOException {
    List<Long> seeds = new ArrayList<>();
    Set<String> expected = new TreeSet<>();
    int leastRuns = 0;
    for (long seed = 0; seeds.size() < PROGRAMS; seed++) {
      BruteForce unbuffered = new BruteForce(RandomProgram.of(seed), false);
      BruteForce buffered = new BruteForce(RandomProgram.of(seed), true);
      int outcomes = buffered.outcomes.size();
      if (!unbuffered.deadlocks
          && !buffered.deadlocks
          && outcomes > 1
          && outcomes <= MOST_OUTCOMES) {
        seeds.add(seed);
        leastRuns += unbuffered.outcomes.size() + outcomes;
        for (String outcome : buffered.outcomes) {
          expected.add(seed + " " + outcome);
        }
      }
    }
    Path log = directory.resolve("outcomes");

    Outcome search =
        Launch.of(Interpreter.class)
            .ranks(RandomProgram.RANKS)
            .options("--explore", "--max-seconds", 1100, "--max-runs", 100_000)
            .args(log)
            .args(seeds.toArray())
            .timeLimit(Duration.ofMinutes(19))
            .run();

    search.assertFailure(0, "no failure in " + expected.size() + " orders, which is all of them");
    List<String> runs = Files.readAllLines(log);
    assertThat(new TreeSet<>(runs)).isEqualTo(expected);
    assertThat(runs).hasSizeBetween(leastRuns, leastRuns * 11 / 10);
  }
}
