package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import org.junit.jupiter.api.Test;

class DeadlockTest {
  private static Outcome run(String scenario, int ranks) {
    return Launch.of(Stalls.class).ranks(ranks).args(scenario).run();
  }

  @Test
  void aCycleIsShownWithEachRanksLine() {
    Outcome outcome =
        run("cycle", 3).assertFailure(1, "deadlock", "rank 0 -> rank 1 -> rank 2 -> rank 0");
    assertThat(outcome.stderr())
        .containsPattern(
            "rank 2: recv at Stalls.java:\\d+ waits for a message from rank 0 with tag 7 on MPI_COMM_WORLD");
  }

  @Test
  void aRankThatLeftEarlyIsNamedAndTheOthersShareALine() {
    run("early-exit", 4)
        .assertFailure(
            1,
            "rank 2: ended without calling Finalize",
            "Rank 0 waits for rank 2, which has already finished",
            "ranks 1, 3: barrier at Stalls.java:");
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
  void aMessageWithAnotherTagIsANearMiss() {
    run("wrong-tag", 2)
        .assertFailure(1, "rank 1 holds a message from rank 0 with tag 8; it waits for tag 7");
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
  void aLateRankOrThreadIsNoDeadlock() {
    assertThat(run("late", 2).assertSuccess().lines()).containsExactly("42");
  }
}
