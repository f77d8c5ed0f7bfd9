package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadlockTest {
  private static Outcome run(String scenario, int ranks) {
    return Launch.of(Stalls.class).ranks(ranks).args(scenario).run();
  }

  @Test
  void locksTakenInOppositeOrdersAreShown() {
    assertThat(run("locks", 2).assertFailure(1, "deadlock").stderr())
        .containsPattern(
            "rank 0: lock at Stalls.java:\\d+ waits for another rank to unlock rank 1 of a window")
        .containsPattern(
            "rank 1: lock at Stalls.java:\\d+ waits for another rank to unlock rank 0 of a window");
  }

  @Test
  void differentRootsAreShownSideBySide() {
    run("wrong-root", 4)
        .assertFailure(
            1, "rank 2 called bcast (root 3, 4 bytes), but rank 1 called bcast (root 1, 4 bytes)");
  }

  @Test
  void aThreadThatOnlyJoinsAnotherDoesNotHideADeadlock() {
    run("joined-thread", 1).assertFailure(1, "waits for a message from any rank with any tag");
  }

  @Test
  void waitsOnAWindowNameTheCallThatIsMissing() {
    run("window", 3)
        .assertFailure(
            1,
            "waits for rank 1 to call post on a window",
            "waits for rank 0 to call complete on a window");
  }

  @Test
  void waitsOnAFileHideItsCollectives(@TempDir Path directory) {
    Path file = directory.resolve("data");
    Launch.of(Stalls.class)
        .ranks(2)
        .args("file", file)
        .run()
        .assertFailure(1, "waits for rank 1 to make the same call on the file \"" + file);
  }

  @ParameterizedTest
  @ValueSource(strings = {"throws-in-window", "throws-in-file", "throws-before-finalize"})
  void aCollectiveCloseDoesNotHideAnException(String scenario, @TempDir Path directory) {
    Launch.of(Stalls.class)
        .ranks(2)
        .args(scenario, directory.resolve("data"))
        .run()
        .assertFailure(1, "rank 1: Exception", "IllegalStateException: the real bug");
  }

  @Test
  void huddlesOwnMessagesAreNoNearMiss() {
    assertThat(run("own-messages", 2).assertFailure(1, "which has already finished").stderr())
        .doesNotContain("Near miss");
  }

  @Test
  void aDisagreementThatTheProgramCaughtIsNotReportedAgain() {
    run("caught", 2).assertSuccess();
  }

  @Test
  void aMainThreadThatWaitsForALatchIsShownWithItsLine() {
    assertThat(
            Launch.of(Stalls.class).ranks(2).options("--timeout", 4).args("latch").run().stderr())
        .containsPattern("rank 0: blocked outside MPI at Stalls.java:\\d+");
  }

  @Test
  void aTimeoutShowsWhereEveryRankWas() {
    Outcome outcome =
        Launch.of(Stalls.class).ranks(2).options("--timeout", 4).args("endless").run();

    assertThat(outcome.assertFailure(124, "has not ended after 4 s").stderr())
        .containsPattern("rank 0: running at Stalls.java:\\d+")
        .containsPattern("rank 1: await at Stalls.java:\\d+ waits for a message from rank 0");
  }

  @Test
  void mpirunTakesATimeoutToo() {
    Launch.commandLine(Launch.ROOT.resolve("bin/mpirun"), "--timeout", 1, "-np", 2, "sleep", 100)
        .run()
        .assertFailure(124, "ranks 0-1: not yet at Init");
  }

  @Test
  void aNegativeTimeoutIsRefused() {
    Launch.of(Stalls.class).options("--timeout", -1).run().assertFailure(2, "--timeout -1");
  }

  @Test
  void aLateRankOrThreadIsNoDeadlock() {
    assertThat(run("late", 2).assertSuccess().lines()).containsExactly("42");
  }
}
