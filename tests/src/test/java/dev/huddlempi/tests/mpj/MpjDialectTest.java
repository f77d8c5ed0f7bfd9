package dev.huddlempi.tests.mpj;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.fail;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.NativeMpi;
import dev.huddlempi.tests.harness.Outcome;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MpjDialectTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4, 7})
  void everyCallDoesItsJob(int ranks) {
    // Most of the job is warm-up, in which the second compiler would only take the ranks' time.
    Launch suite = Launch.mpj("programs.Suite").options("-XX:TieredStopAtLevel=1");
    assertThat(suite.ranks(ranks).args("x", "y").run().assertSuccess().lines())
        .containsExactlyInAnyOrderElementsOf(
            IntStream.range(0, ranks).mapToObj(rank -> "checked " + rank).toList());
  }

  private static Outcome fail(String way) {
    return Launch.mpj("programs.Failing").ranks(3).args(way).run();
  }

  @Test
  void abortEndsTheJobWithItsCode() {
    fail("abort").assertFailure(42, "rank 1: Abort at Failing.java:");
  }

  @Test
  void aDeadlockNamesTheDialectsCallAndTheProgramsLine() {
    assertThat(fail("deadlock").assertFailure(1, "deadlock").stderr())
        .contains("Ssend at Failing.java:");
  }

  @Test
  void anObjectThatCannotBeSerializedFailsTheJob() {
    assertThat(fail("object").assertFailure(1).stderr())
        .contains("rank 1: Bcast at Failing.java:", "NotSerializableException");
  }

  @ParameterizedTest
  @CsvSource({
    "countBeyondTheArray, Irecv, a count of 5 for an array that holds 1",
    "typeWithoutCommit, Bcast, not committed",
    "freedOperation, Allreduce, an operation that has been freed",
    "freedCommunicator, Sendrecv, a communicator that has been freed",
    "negativeTag, Sendrecv, a negative tag",
    "placesOutsideTheGrid, Rank, coordinate -1 in dimension 0",
    "collectivesOutsideTheGroup, Bcast, not in the communicator's group",
    "callsAfterFinalize, Sendrecv, after MPI was finalized"
  })
  void checkNamesAnAcceptedBreach(String breach, String call, String problem) {
    Outcome outcome =
        Launch.mpj("programs.BreachChecks").options("--check").ranks(1).args(breach).run();

    outcome.assertFailure(1, "check failed", call + " at BreachChecks.java:", problem);
  }

  @Tag("cluster")
  @Test
  void everyCallDoesItsJobOverANativeMpi() {
    Launch suite =
        Launch.mpj("programs.Suite").options("-XX:TieredStopAtLevel=1").over(NativeMpi.MPICH);

    assertThat(suite.ranks(3).args("x", "y").run().assertSuccess().lines())
        .containsExactlyInAnyOrder("checked 0", "checked 1", "checked 2");
  }
}
