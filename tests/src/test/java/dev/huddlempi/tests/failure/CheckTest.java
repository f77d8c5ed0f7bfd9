package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckTest {
  private static Launch checked(String scenario, int ranks) {
    return Launch.of(Lucky.class).ranks(ranks).options("--check").args(scenario);
  }

  /** In a report, @ stands for a line of the program, and ... for any text. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          both-send       | 2 | deadlock...send @...ran with --check
          root-runs-ahead | 2 | deadlock...bcast @
          roots           | 3 | ranks 0, 1: bcast @ is bcast (root 0...rank 2: bcast @ is bcast (root 1
          types           | 2 | recv @ expects 4 floats, but rank 0 sent 4 of type int (tag 5) by send @
          structs         | 2 | recv @ expects...sent another sequence of types (tag 5) by send @
          changed         | 1 | the buffer of isend @ was changed before await @
          overlap         | 1 | irecv @ receives into memory that irecv @ is still receiving into
          leftovers       | 1 | irecv @ was never completed...tag 2 from rank 0, sent by isend @, was never
          aliased         | 1 | allreduce @ sends from memory that it also receives into
          aliased-blocks  | 2 | allgather @ sends from memory that it also receives into
          bcast-types     | 2 | rank 1: bcast @ expects 4 floats, but rank 0 sent 4 of type int by bcast @
          short-block     | 2 | rank 0: gatherv @ expects 2 ints, but rank 1 sent only 4 of 8 bytes by gatherv @
          short-share     | 2 | rank 1: scatterv @ expects 2 ints, but rank 0 sent only 4 of 8 bytes
          puts            | 2 | bytes 12 to 15 of rank 0's window...rank 0: put @...rank 1: put @
          put-then-get    | 1 | bytes 4 to 7 of rank 0's window...rank 0: put @...rank 0: get @
          """)
  void luckIsReportedWithItsLines(String scenario, int ranks, String report) {
    Outcome outcome = checked(scenario, ranks).run().assertFailure(1);
    assertThat(outcome.stderr().replaceAll("at Lucky\\.java:\\d+", "@"))
        .containsSubsequence(report.split("\\.\\.\\.", -1));
  }

  @Test
  void aCorrectProgramPasses() {
    checked("correct", 3).options("--seed", 1).run().assertSuccess();
  }

  @Test
  void aMessageReachesItsBufferOnlyAtTheWaitOrOnceItsRequestIsFreed() {
    assertThat(checked("early-read", 1).run().assertSuccess().lines())
        .containsExactly("0", "42", "43");
  }

  @Test
  void aSeedDecidesWhichSenderAWildcardMatches() {
    assertThat(senders(1)).hasSize(16).isEqualTo(senders(1)).isNotEqualTo(senders(2));
  }

  private static String senders(int seed) {
    Outcome outcome = checked("wildcards", 3).options("--seed", seed).run();
    return outcome.assertFailure(3, "--check --seed " + seed).stdout().strip();
  }

  @Test
  void aSeedAloneIsRefused() {
    Launch.of(Lucky.class).options("--seed", 1).run().assertFailure(2, "works only with --check");
  }

  @Test
  void mpjKeepsItsRulesForIsendAndBsend() {
    Outcome outcome = Launch.mpj("programs.Unwaited").ranks(2).options("--check").run();
    assertThat(outcome.assertSuccess().lines()).containsExactly("1 2 3 three", "1 2 3 three");
  }
}
