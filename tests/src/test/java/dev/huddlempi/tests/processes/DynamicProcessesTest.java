package dev.huddlempi.tests.processes;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.harness.RunningJob;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DynamicProcessesTest {
  private final String service = "a/service " + UUID.randomUUID();

  private static Outcome family(int ranks, Object... arguments) {
    return Launch.of(Family.class).ranks(ranks).args(arguments).run();
  }

  private Launch service(int ranks, String part) {
    return Launch.of(Service.class).ranks(ranks).args(part, service);
  }

  @Test
  void spawnedJobsTalkToTheirParentsAndToEachOther() {
    assertThat(family(3, "parent").assertSuccess().lines())
        .containsExactlyInAnyOrder("child 0", "child 1", "child 2", "cousin");
  }

  @Test
  void aJobOnMessagesAloneWorksWithOneThatHasBoards() {
    Launch.of(Family.class)
        .ranks(1)
        .args("merges")
        .options("-Dhuddle.messagesOnly=true")
        .run()
        .assertSuccess();
  }

  @Test
  void aJobThatCannotStartIsAnErrorOnEveryRank() {
    Outcome outcome = family(2, "refused").assertFailure(0, "cannot load class Missing", "-Xwrong");
    assertThat(outcome.lines()).containsExactly("went on", "went on");
  }

  @Test
  void aChildOutlivesItsParentAndSpawnsInTurn() {
    assertThat(family(1, "leaves").assertSuccess().lines()).containsExactly("outlived");
  }

  @Test
  void aChildsFailureEndsItsParent() {
    family(1, "awaits", "fails").assertFailure(1, "the child's rank", "rank 1 of spawned job 1 (");
  }

  @Test
  void aDeadlockBetweenParentAndChildIsReported() {
    family(1, "awaits", "stalls")
        .assertFailure(
            1, "rank 0 -> rank 2 -> rank 0", "Read ranks 1-2 as ranks 0-1 of spawned job 1");
  }

  @Test
  void separateJobsConnectAndAreStuckOnlyOnceTheOtherHasEnded() {
    try (RunningJob server = service(3, "server").start()) {
      server.awaitOutput(output -> output.contains("listening"));
      service(2, "client").run().assertSuccess();
      Outcome outcome =
          server.await().assertFailure(1, "a process of another job, which has ended");
      assertThat(outcome.lines()).containsExactly("listening", "served", "served", "served");
    }
  }

  @Test
  void partsOfOneJobConnect() {
    service(4, "halves").run().assertSuccess();
  }

  @Test
  void theOpenMpiDialectHasItAll(@TempDir Path directory) {
    Outcome outcome = Launch.openmpi("programs.Processes").ranks(2).args(service, directory).run();
    assertThat(outcome.assertFailure(0, "cannot load class Missing").lines())
        .containsExactlyInAnyOrder("0 [] null", "0 [] null", "0 [a b] null", "1 [c] set in wdir");
  }
}
