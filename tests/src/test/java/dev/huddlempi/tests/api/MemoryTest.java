package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.Outcome;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What Huddle does when memory is scarce, or changes under it. */
class MemoryTest {
  @Test
  void viewsAndWindowsWorkInASmallHeap() {
    Launch launch = Launch.of(Checklist.class).options("-Xmx64m", "-XX:+UseG1GC");
    run(launch, 4, ViewChecks.class, HugeObject.class, ServedTraffic.class).assertSuccess();
  }

  @Test
  void aClosedArenaIsAnErrorAndNoCrash() {
    Launch launch = Launch.of(Checklist.class);
    if (Runtime.version().feature() == 17) {
      launch.options("--add-modules=jdk.incubator.foreign");
    }
    run(launch, 1, ArenaChecks.class);
  }

  private static Outcome run(Launch launch, int ranks, Class<?>... checks) {
    Outcome outcome =
        launch
            .ranks(ranks)
            .options("-XX:TieredStopAtLevel=1")
            .args(Stream.of(checks).map(Class::getName).toArray())
            .run();
    assertThat(outcome.status()).as(outcome.toString()).isZero();
    assertThat(outcome.lines())
        .hasSize(Stream.of(checks).mapToInt(type -> Checklist.checksOf(type, ranks).size()).sum());
    return outcome;
  }
}
