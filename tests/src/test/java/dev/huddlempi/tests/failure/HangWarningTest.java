package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.RunningJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HangWarningTest {
  /** The two jobs run side by side, since each does nothing for several seconds. */
  @Test
  void aJobThatMayStillGoOnGetsOneWarningAndRunsOn(@TempDir Path directory) throws IOException {
    try (RunningJob polls = Launch.of(Suspects.class).ranks(2).args("polls", directory).start();
        RunningJob watches = Launch.of(Suspects.class).args("watches", directory).start()) {
      polls.awaitErrors(errors -> errors.contains("The job runs on"));
      watches.awaitErrors(errors -> errors.contains("The job runs on"));
      Files.createFile(directory.resolve("go"));

      assertThat(warningOf(polls.await()))
          .contains(
              "rank 0: recv @ waits for a message from rank 1 with tag 5",
              "rank 1: iprobe @ polls for a message from rank 0 with tag 0",
              "rank 1: test @ polls for a message from rank 0 with tag 1",
              "rank 1: testAny @ polls for a message from rank 0 with tag 2",
              "rank 1: hasArrived @ polls for rank 0 to do its part of a partitioned transfer");
      assertThat(warningOf(watches.await())).contains("rank 0: recv @ waits for a message");
    }
  }

  private static String warningOf(Outcome outcome) {
    assertThat(outcome.status()).as("status of %s", outcome).isZero();
    assertThat(outcome.stderr()).containsOnlyOnce("the job may hang").doesNotContain("deadlock");
    return outcome.stderr().replaceAll("at Suspects\\.java:\\d+", "@");
  }
}
