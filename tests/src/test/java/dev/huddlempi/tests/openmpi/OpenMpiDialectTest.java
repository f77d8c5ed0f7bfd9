package dev.huddlempi.tests.openmpi;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.NativeMpi;
import dev.huddlempi.tests.harness.Outcome;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenMpiDialectTest {
  @ParameterizedTest
  @CsvSource({"1, 1", "4, 3", "7, 0"})
  void everyMemberDoesItsJob(int ranks, int threadLevel) {
    Outcome outcome = Launch.openmpi("programs.Tour").ranks(ranks).args(threadLevel).run();

    assertThat(outcome.assertSuccess().lines())
        .hasSize(ranks)
        .allMatch(line -> line.endsWith(" is done"));
  }

  @ParameterizedTest
  @CsvSource({
    "inherited, 6, send, destination rank 17",
    "request, 15, waitAll, has room for 2 ints",
    "datatype, 2, createContiguous, a count of -1",
    "handler, 16, callErrhandler, error code 16",
    "file, 13, seek, offset -3",
    "abort, 42, abort, code 42"
  })
  void fatalErrorsEndTheJobAndThrowNothing(String way, int status, String call, String cause) {
    Outcome outcome = Launch.openmpi("programs.Fatal").ranks(2).args(way).run();

    outcome.assertFailure(status, "rank 1: " + call + " at Fatal.java:", cause);
    assertThat(outcome.stdout()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "arrayOfAnotherPrimitive, sendRecv, an array of ints",
    "shortBufferedSendWithoutRoom, bSend, needs an attached buffer",
    "secondAttach, attachBuffer, attached already",
    "detachWithoutAttach, detachBuffer, no buffer attached",
    "countBeyondADirectBuffer, iRecv, a count of 50 for a buffer that holds 3",
    "windowBeyondItsBuffer, Win, a size of 3 for a buffer of 2",
    "windowFreedUnderALock, free, holds a lock",
    "operationFreedBeforeItsFirstUse, allReduce, has been freed",
    "sendStartedTwice, start, still active",
    "overlappingSlices, sendRecv, memory that it also receives into",
    "oneBufferInAReduction, allReduce, both its input and its result"
  })
  void checkNamesAnAcceptedBreach(String breach, String call, String problem) {
    assertThat(checked(breach).assertFailure(1, "check failed", problem).stderr())
        .containsPattern("check failed: rank \\d: (new )?" + call + " at Breaches.java:");
  }

  @Test
  void checkPassesWhatOnlyResemblesABreach() {
    checked("noBreach").assertSuccess();
  }

  @Test
  void testAllReportsAReceiveWhoseArenaWasClosed() {
    Launch launch = Launch.openmpi("programs.ClosedArena").ranks(1);
    if (Runtime.version().feature() == 17) {
      launch.options("--add-modules=jdk.incubator.foreign");
    }
    Outcome outcome = launch.run();

    assertThat(outcome.status()).as(outcome.toString()).isZero();
    assertThat(outcome.stdout()).contains("testAll", "an Arena that has been closed");
  }

  private static Outcome checked(String breach) {
    return Launch.openmpi("programs.Breaches").options("--check").ranks(1).args(breach).run();
  }

  @Tag("cluster")
  @Test
  void everyMemberDoesItsJobOverANativeMpi() {
    Launch tour = Launch.openmpi("programs.Tour").over(NativeMpi.OPEN_MPI);

    assertThat(tour.ranks(3).args(0).run().assertSuccess().lines())
        .hasSize(3)
        .allMatch(line -> line.endsWith(" is done"));
  }
}
