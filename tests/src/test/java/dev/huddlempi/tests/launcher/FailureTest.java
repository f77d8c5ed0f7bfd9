package dev.huddlempi.tests.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FailureTest {
  private static Launch scenario(Object... args) {
    return Launch.of(Scenarios.class).ranks(3).args(args);
  }

  @Test
  void anExceptionOfAllRanksIsShownOnceWithTheProgramsFramesAlone() {
    Outcome outcome = scenario("all-throw").ranks(7).run();

    outcome.assertFailure(1, "IllegalStateException: boom", "Caused by: java.io.IOException");
    assertThat(outcome.stderr()).containsPattern("^rank [0-6]: ");
    assertThat(outcome.stderr().lines().filter(line -> line.startsWith("\tat ")))
        .singleElement()
        .asString()
        .contains("Scenarios.main(Scenarios.java:");
  }

  @ParameterizedTest
  @CsvSource({
    "thread, \"worker\" java.lang.NumberFormatException",
    "interrupted, IllegalStateException: boom",
    "hoard, Rank 1 ran out of memory"
  })
  void anUncaughtExceptionEndsTheJob(String name, String report) {
    Outcome outcome = scenario(name).options("-Xmx32m").run();

    outcome.assertFailure(1, "rank 1: ", report);
    assertThat(outcome.stdout()).isEqualTo("last words");
  }

  @Test
  void aRankWhoseThreadsLeaveNoMemoryForAReportIsStillExplained() {
    assertThat(scenario("hoard-in-threads").options("-Xmx16m").run().assertFailure(1).stderr())
        .containsIgnoringCase("rank 1 ran out of memory");
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 137})
  void aRanksExitStatusBecomesTheJobs(int status) {
    scenario("exit", status).run().assertFailure(status, "rank 1 exited with status " + status);
  }

  @ParameterizedTest
  @CsvSource({"2, 2", "0, 0", "-1, 255", "256, 1"})
  void abortGivesItsCodeAndNoFailureBecomesSuccess(int code, int status) {
    Outcome outcome = scenario("abort", code).run().assertFailure(status, "code " + code);

    assertThat(outcome.stderr().lines()).hasSize(1);
  }

  @Test
  void ranksThatSkipFinalizeGetOneWarning() {
    Outcome outcome = scenario("no-finalize").ranks(4).run();

    assertThat(outcome.status()).isZero();
    assertThat(outcome.stderr().lines())
        .containsExactly("huddle: warning: ranks 0-1, 3 ended without calling Finalize");
  }

  @Test
  void aJvmThatCannotStartIsReportedOnce() {
    scenario("unended")
        .ranks(7)
        .options("-XX:NoSuchOption")
        .run()
        .assertFailure(1, "Unrecognized VM option", "exited with status 1");
  }
}
