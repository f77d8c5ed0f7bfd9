package dev.huddlempi.trace.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.launcher.Problem;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(10)
class FindingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          rank 7: recv at A.java:3 expects ints, but rank 1 sent 2 longs by send at B.java:9. | 7 recv 3, 1 send 9
          rank 7: the buffer of isend at A.java:3 was changed before await at A.java:5 ended | 7 isend 3, 7 await 5
          ranks 0-1, 4: bcast at A.java:3 rank 2: new Win at A.java:8 | 0 bcast 3, 1 bcast 3, 4 bcast 3, 2 new Win 8
          a message from rank 2 with tag 0, sent by send at A.java:4 | 2 send 4
          a message to rank 2 with tag 0, sent by send at A.java:4 | 7 send 4
          blocked outside MPI at A.java:6 | 7 null 6
          """)
  void eachCallGoesToTheRankThatMadeIt(String text, String sites) {
    assertThat(Finding.of(Problem.of(text, List.of(7))).sites())
        .map(site -> site.rank() + " " + site.call() + " " + site.line())
        .containsExactly(sites.split(", ", -1));
  }
}
