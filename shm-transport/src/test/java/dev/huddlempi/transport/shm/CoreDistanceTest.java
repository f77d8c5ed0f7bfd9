package dev.huddlempi.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Plays made-up timings to three ranks, ten of them in each millisecond of a made-up clock. */
class CoreDistanceTest {
  private static final long NEAR = 20;
  private static final long FAR = 120;

  private JobSegment segment;
  private List<CoreDistance> ranks;
  private long tick = 1_000_000;

  @BeforeEach
  void connect(@TempDir Path directory) throws IOException {
    Files.createFile(directory.resolve(JobSegment.FILE_NAME));
    segment = JobSegment.format(directory, new SegmentDescriptor(3));
    ranks =
        List.of(
            new CoreDistance(segment, 0),
            new CoreDistance(segment, 1),
            new CoreDistance(segment, 2));
  }

  private int napsIn(int millis, LongUnaryOperator timing) {
    int naps = 0;
    for (long end = tick + 10L * millis; tick < end; tick++) {
      naps += ranks.get((int) (tick % 3)).note(timing.applyAsLong(tick), tick * 100_000) ? 1 : 0;
    }
    return naps;
  }

  @Test
  void straySlowTimingsCauseNoNap() {
    assertThat(napsIn(10_000, at -> at % 4 == 0 ? NEAR : FAR)).isZero();
  }

  @Test
  void napsThatDoNotHelpBecomeRareUntilTheCoresHaveBeenNear() {
    assertThat(napsIn(1_000, at -> FAR)).isBetween(120, 140);
    napsIn(59_000, at -> FAR);
    assertThat(napsIn(60_000, at -> FAR)).isBetween(1, 60);

    napsIn(3_000, at -> NEAR);
    assertThat(napsIn(1_000, at -> FAR)).isBetween(120, 140);
  }

  @Test
  void ranksThatAreNearDoNotKeepAFarOneNapping() {
    assertThat(napsIn(1_000, at -> at % 3 == 0 ? FAR : NEAR)).isBetween(100, 140);
  }

  @Test
  void ranksThatSeldomWaitTakeNoNap() {
    for (long millis = 1_000; millis < 2_000; millis += 5) {
      assertThat(ranks.get(0).note(FAR, millis * 1_000_000)).isFalse();
    }
  }
}
