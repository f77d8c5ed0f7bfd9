package dev.huddlempi.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What the examples must print, both as they are today and as they were released. */
abstract class ExampleChecks {
  abstract Launch example(String name, int ranks);

  static String output(Launch launch) {
    return launch.run().assertSuccess().stdout().strip();
  }

  private static double lastNumber(String line) {
    return Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1));
  }

  @Test
  void helloGreetsFromEveryRank() {
    assertThat(output(example("Hello", 3)).lines())
        .containsExactlyInAnyOrder(
            "Hello from rank 0 of 3", "Hello from rank 1 of 3", "Hello from rank 2 of 3");
  }

  @Test
  void piIsClose() {
    assertThat(lastNumber(output(example("Pi", 3)))).isCloseTo(Math.PI, within(1e-11));
  }

  @Test
  void ringPassesOneByteAThousandTimes() {
    assertThat(output(example("Ring", 4)))
        .matches("time for 1000 loops = \\d+\\.\\d{4} seconds \\(4 processes, 1 bytes\\)");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void ringTakesItsOptions(int ranks) {
    assertThat(output(example("Ring", ranks).args("--loop", 7, "--size", 300_000, "--skip", 2)))
        .startsWith("time for 7 loops = ")
        .endsWith(" seconds (" + ranks + " processes, 300000 bytes)");
  }

  @Test
  void ringRefusesABadOption() {
    Outcome outcome = example("Ring", 2).args("--size", "-1").run();
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.stderr()).contains("usage: Ring");
  }

  @Test
  void heatEqualsASerialRunBitForBit() {
    assertHeat(4);
  }

  void assertHeat(int ranks) {
    assertThat(lastNumber(output(example("Heat", ranks)))).isEqualTo(serialHeat(120, 500));
  }

  private static double serialHeat(int cells, int steps) {
    double[][] plate = new double[cells + 2][cells + 2];
    Arrays.fill(plate[0], 100);
    for (int step = 0; step < steps; step++) {
      double[][] old = Arrays.stream(plate).map(double[]::clone).toArray(double[][]::new);
      for (int y = 1; y <= cells; y++) {
        for (int x = 1; x <= cells; x++) {
          plate[y][x] = (old[y - 1][x] + old[y + 1][x] + old[y][x - 1] + old[y][x + 1]) / 4;
        }
      }
    }
    return Arrays.stream(plate)
            .skip(1)
            .flatMapToDouble(Arrays::stream)
            .mapToObj(BigDecimal::new)
            .reduce(BigDecimal.ZERO, BigDecimal::add)
            .doubleValue()
        / (cells * cells);
  }

  @Test
  void workCounterHandsOutEveryBlockOnce() {
    assertThat(output(example("WorkCounter", 4))).isEqualTo("78498 primes below 1000000");
  }

  @Test
  void aCheckpointIsPlainDataAndLoadsAtAnotherNumberOfRanks(@TempDir Path directory)
      throws IOException {
    Path file = directory.resolve("my matrix.bin");
    assertThat(output(example("Checkpoint", 4).args("save", file)))
        .isEqualTo("4 ranks saved 300 x 500 cells");
    ByteBuffer expected = ByteBuffer.allocate(8 + 8 * 150_000).putInt(300).putInt(500);
    IntStream.range(0, 150_000).mapToDouble(Math::sqrt).forEach(expected::putDouble);
    assertThat(Files.readAllBytes(file)).isEqualTo(expected.array());
    assertThat(output(example("Checkpoint", 3).args("load", file)))
        .isEqualTo("3 ranks loaded 300 x 500 cells, 150000 of them intact");
  }

  @Test
  void sampleSortFindsTheQuartiles() {
    assertQuartiles(3);
  }

  void assertQuartiles(int ranks) {
    int[] keys = new Random(1).ints(1_000_000).sorted().toArray();
    assertThat(output(example("SampleSort", ranks)))
        .endsWith(
            List.of(keys[0], keys[249_999], keys[499_999], keys[749_999], keys[999_999])
                .toString());
  }

  @Test
  void wordCountRanksTheWordsOfAllFiles(@TempDir Path directory) throws IOException {
    Path one =
        Files.writeString(directory.resolve("act one.txt"), "To be, or\r\n\r\nnot TO be:\r\n");
    Path two = Files.writeString(directory.resolve("two.txt"), "be na\u00efve\nNA\u00cfVE");
    Launch launch =
        example("WordCount", 3).options("-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8");
    assertThat(output(launch.args(one, two)).lines())
        .containsExactly("3 be", "2 na\u00efve", "2 to", "1 not", "1 or");
  }

  @Test
  void masterWorkerCountsEveryRangeOnce() {
    assertThat(example("MasterWorker", 3).run().assertSuccess().lines())
        .contains("92938 primes below 1200000");
  }
}
