package dev.huddlempi.tests.traffic;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.NativeMpi;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RandomTrafficTest {
  private static final int LETTERS = 2000;

  /** The Maven profile {@code stress} raises it. */
  private static final int SEEDS = Integer.getInteger("traffic.seeds", 2);

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 7})
  @Timeout(value = 15, unit = TimeUnit.MINUTES)
  void messagesMatchInTheOrderOfASerialModel(int ranks) {
    Launch.of(RandomTraffic.class)
        .ranks(ranks)
        .args(Integer.getInteger("traffic.firstSeed", 1), SEEDS, LETTERS)
        .timeLimit(Duration.ofSeconds(120 + 2L * SEEDS))
        .run()
        .assertSuccess();
  }

  @Tag("cluster")
  @ParameterizedTest
  @EnumSource
  void messagesMatchInThatOrderOverANativeMpi(NativeMpi mpi) {
    Launch.of(RandomTraffic.class).over(mpi).ranks(3).args(1, SEEDS, LETTERS).run().assertSuccess();
  }
}
