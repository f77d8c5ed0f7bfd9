package dev.huddlempi.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs today's examples. A test of an example that is not released yet goes here. */
class ExamplesTest extends ExampleChecks {
  private static Workspace work;

  @BeforeAll
  static void compile(@TempDir Path temporary) throws IOException {
    work = Workspace.in(temporary);
    Path examples = Launch.ROOT.resolve("examples");
    List<Path> sources =
        ManualCode.files(examples, ".java").stream()
            .filter(file -> file.getParent().equals(examples))
            .toList();
    ManualCode.compile(sources, Launch.ROOT.resolve("lib/mpi.jar").toString(), work.directory());
  }

  @Override
  Launch example(String name, int ranks) {
    return work.launch(name).ranks(ranks);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 7})
  void theFarmFindsTheKnownLongestChain(int ranks) {
    assertThat(output(example("TaskFarm", ranks)))
        .isEqualTo("longest: Chain[start=837799, steps=524]");
  }

  @Test
  void theFarmRunsUnderTheCheckerAndTheSimulator() {
    for (String option : List.of("--check", "--simulate=ethernet")) {
      assertThat(output(example("TaskFarm", 3).options(option))).contains("837799");
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 7})
  void theBodiesMoveAsInASerialRunBitForBit(int ranks) {
    assertThat(output(example("NBody", ranks))).isEqualTo(serialBodies(200, 100));
  }

  private static String serialBodies(int count, int steps) {
    double[] x =
        IntStream.range(0, count).mapToDouble(i -> StrictMath.cos(i) * i / count).toArray();
    double[] y =
        IntStream.range(0, count).mapToDouble(i -> StrictMath.sin(i) * i / count).toArray();
    double[] vx = new double[count];
    double[] vy = new double[count];
    for (int step = 0; step < steps; step++) {
      for (int pair = 0; pair < count * count; pair++) {
        int i = pair / count;
        double dx = x[pair % count] - x[i];
        double dy = y[pair % count] - y[i];
        double squared = dx * dx + dy * dy + 0.01;
        vx[i] += dx * (0.001 / (squared * Math.sqrt(squared)));
        vy[i] += dy * (0.001 / (squared * Math.sqrt(squared)));
      }
      Arrays.setAll(x, i -> x[i] + vx[i] * 0.001);
      Arrays.setAll(y, i -> y[i] + vy[i] * 0.001);
    }
    List<Double> speeds =
        IntStream.range(0, count).mapToObj(i -> Math.sqrt(vx[i] * vx[i] + vy[i] * vy[i])).toList();
    double most = Collections.max(speeds);
    return "the fastest is body " + speeds.indexOf(most) + ", at " + most;
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 7})
  void heatEqualsASerialRunOnAnyRanks(int ranks) {
    assertHeat(ranks);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 7})
  void sampleSortFindsTheQuartilesOnAnyRanks(int ranks) {
    assertQuartiles(ranks);
  }
}
