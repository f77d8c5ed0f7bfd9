package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.RunningJob;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
  private static Launch scenario(String name, int ranks) {
    return Launch.of(Scenarios.class).ranks(ranks).args(name);
  }

  private static byte[] noise() {
    byte[] bytes = new byte[1 << 20];
    new Random(1).nextBytes(bytes);
    return bytes;
  }

  @Test
  void linesArriveWholeAndInEachRanksOrder() {
    List<String> lines = scenario("lines", 4).run().assertSuccess().lines();

    assertThat(lines.size()).isEqualTo(4 * Scenarios.LINES);
    for (int rank : IntStream.range(0, 4).toArray()) {
      List<String> own = lines.stream().filter(line -> line.startsWith(rank + " ")).toList();
      List<String> due =
          IntStream.range(0, Scenarios.LINES).mapToObj(n -> Scenarios.line(rank, n)).toList();
      assertThat(own.equals(due)).as("rank %d's lines are as printed", rank).isTrue();
    }
  }

  @Test
  void linesOfRanksThatTakeTurnsKeepTheirOrderAcrossBothStreams() throws Exception {
    Process launcher = scenario("turns", 3).command().redirectErrorStream(true).start();
    try {
      assertThat(launcher.inputReader().lines().map(Integer::valueOf).toList())
          .hasSize(Scenarios.TURNS)
          .isSorted();
      assertThat(launcher.waitFor()).isZero();
    } finally {
      launcher.destroy();
    }
  }

  @Test
  void anyRanksProgressBarShowsBeforeItsLineEnds(@TempDir Path directory) throws IOException {
    Path seen = directory.resolve("seen");
    try (RunningJob job = scenario("bar", 2).args(seen).start()) {
      job.awaitOutput("\r50%"::equals);
      Files.createFile(seen);
      assertThat(job.await().assertSuccess().stdout()).isEqualTo("\r50%\r100%\n");
    }
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void outputToAFullDiskFailsTheJobAndTheRanksCanTell() throws Exception {
    Process launcher =
        scenario("until-error", 2).command().redirectOutput(new File("/dev/full")).start();
    try {
      assertThat(launcher.waitFor(60, TimeUnit.SECONDS)).isTrue();
      assertThat(launcher.errorReader().lines())
          .singleElement()
          .asString()
          .startsWith("huddle: output was lost: cannot write to standard output: ");
      assertThat(launcher.exitValue()).isEqualTo(1);
    } finally {
      launcher.destroy();
    }
  }

  @Test
  void aPauseDoesNotBreakALine() {
    assertThat(scenario("slow-line", 3).run().assertSuccess().lines())
        .containsExactlyInAnyOrder("rank 0 is whole", "rank 1 is whole", "rank 2 is whole");
  }

  @Test
  void lastLinesWithoutNewlineAreKeptApart() {
    assertThat(scenario("unended", 3).run().assertSuccess().lines())
        .containsExactlyInAnyOrder("end of 0", "end of 1", "end of 2");
  }

  @Test
  void onlyRankZeroGetsInput() {
    assertThat(scenario("checksum", 3).stdin(noise()).run().assertSuccess().lines())
        .containsExactlyInAnyOrder("0 " + Scenarios.checksum(noise()), "1 0", "2 0");
  }

  @Test
  void aPromptShowsBeforeItIsAnswered() {
    try (RunningJob job = scenario("prompt", 1).start()) {
      job.awaitOutput("Enter n: "::equals);
      job.finishInput(new byte[] {'2', '1', '\n'});

      assertThat(job.await().assertSuccess().lines()).containsExactly("Enter n: 42");
    }
  }

  @Test
  void bytesPassUnchangedToAReaderThatStartsLate() throws Exception {
    Process launcher = scenario("copy", 2).command().start();
    try {
      byte[] sent = Arrays.copyOf(noise(), 100_000);
      try (OutputStream input = launcher.getOutputStream()) {
        input.write(sent);
      }
      // More than the pipe holds, and longer than the launcher waits for a silent rank.
      assertThat(launcher.waitFor(2, TimeUnit.SECONDS)).isFalse();

      assertThat(launcher.getInputStream().readAllBytes()).isEqualTo(sent);
      assertThat(launcher.waitFor()).isZero();
    } finally {
      launcher.destroy();
    }
  }

  @Test
  void aJobOutlastsTheReaderOfItsOutput() throws Exception {
    Process launcher = scenario("lines", 3).command().start();
    try {
      assertThat(launcher.getInputStream().read()).isNotNegative();
      launcher.getInputStream().close();

      assertThat(launcher.getErrorStream()).isEmpty();
      assertThat(launcher.waitFor()).isZero();
    } finally {
      launcher.destroy();
    }
  }
}
