package dev.huddlempi.tests.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.huddlempi.tests.harness.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class MistakesTest {
  /** Each program, its number of ranks, and words that its report must contain. */
  static List<Arguments> mistakes() {
    return List.of(
        arguments("ReceiveFirst", 3, "rank 0 -> rank 2 -> rank 1 -> rank 0"),
        arguments("SendFirst", 2, "waits for rank 1 to receive a message with tag 0"),
        arguments(
            "WrongTag", 2, "rank 1 holds a message from rank 0 with tag 8; it waits for tag 7"),
        arguments("ShortBuffer", 2, "has room for 100 doubles"),
        arguments("EarlyExit", 4, "Rank 0 waits for rank 2, which has already finished"),
        arguments(
            "LoneBroadcast",
            2,
            "rank 0 called bcast (root 0, 4 bytes), but rank 1 made no such call"),
        arguments(
            "EveryoneIsRoot", 2, "(root 0, 4 bytes), but rank 1 called bcast (root 1, 4 bytes)"),
        arguments("UnequalCounts", 2, "rank 0: barrier at UnequalCounts.java:"),
        arguments("MissingFence", 2, "waits for rank 1 to make the same call on a window"));
  }

  @ParameterizedTest
  @MethodSource("mistakes")
  void theReportNamesTheCauseAndIsTheOneInTheManual(String name, int ranks, String cause)
      throws IOException {
    String file = "examples/mistakes/" + name + ".java";

    String report = Launch.source(file).ranks(ranks).run().assertFailure(1, cause).stderr();

    assertThat(Files.readString(Launch.ROOT.resolve("docs/mistakes.md")))
        .contains("$ bin/huddle run -np " + ranks + " " + file + "\n" + withoutFrames(report));
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void exploringFindsTheRaceThatTheReadmeShows() {
    Launch.source("examples/mistakes/ArrivalOrder.java")
        .ranks(4)
        .options("--explore")
        .run()
        .assertFailure(1, "the letters are mixed up", "matches rank 1, of ranks 1-3", "--order");
  }

  private static String withoutFrames(String report) {
    return report.replaceAll("(?m)^\\tat .*\n", "");
  }
}
