package dev.huddlempi.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import org.junit.jupiter.api.Test;

class BenchCommandTest {
  private static Launch bench(Object... options) {
    return Launch.commandLine(Launch.ROOT.resolve("bin/huddle"), "bench").args(options);
  }

  @Test
  void itPrintsATimeForEachCaseAndARateForLongMessages() {
    Outcome outcome = bench("--cases", "Barrier, pingpong-64KiB").run();
    assertThat(outcome.assertSuccess().stdout())
        .startsWith("2 ranks on ")
        .containsPattern("(?m)^barrier +\\d+\\.\\d{3}$")
        .containsPattern("(?m)^pingpong-64KiB +\\d+\\.\\d{3} +\\d+\\.\\d{2}$");
  }

  @Test
  void anUnknownCaseOrAnOddNumberOfRanksIsRefused() {
    assertThat(bench("--cases", "pingpong").run().stderr()).contains("'pingpong'", "pingpong-8B");
    assertThat(bench("-np", "3").run().stderr()).contains("-np 3", "even");
  }
}
