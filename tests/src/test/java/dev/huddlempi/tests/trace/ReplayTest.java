package dev.huddlempi.tests.trace;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class ReplayTest {
  private static Path journal;
  private static String recorded;

  private static Launch farm(Object... options) {
    return Launch.of(Farm.class).ranks(4).options(options);
  }

  @BeforeAll
  static void record(@TempDir Path temporary) {
    journal = temporary.resolve("my run");
    recorded = farm("--trace", journal).run().assertSuccess().stdout();
  }

  @Test
  void aReplayRepeatsWhatAFreeRunDoesNot() {
    assertThat(farm().run().assertSuccess().stdout()).isNotEqualTo(recorded);
    for (int replay = Integer.getInteger("replays", 1); replay > 0; replay--) {
      assertThat(farm("--replay", journal).run().assertSuccess().stdout()).isEqualTo(recorded);
    }
  }

  @Test
  void aProgramThatDepartsIsStoppedAtItsLine() {
    farm("--replay", journal)
        .args(3)
        .run()
        .assertFailure(
            1,
            "rank 0 departs from the record",
            "send at Farm.java:",
            "with tag 3.",
            "with tag 0.");
  }

  @Test
  void anotherRootOrTargetDepartsToo(@TempDir Path aimed) {
    scene("--trace", aimed).args(0, 0).run().assertSuccess();

    scene("--replay", aimed)
        .args(1, 0)
        .run()
        .assertFailure(1, "thread \"main\"", "with root 1.", "with root 0.");
    scene("--replay", aimed)
        .args(0, 1)
        .run()
        .assertFailure(1, "window of rank 1.", "window of rank 0.");
  }

  @Test
  @EnabledIfSystemProperty(named = "stress.sweeps", matches = "true")
  void anotherRootOfAPersistentCollectiveDeparts(@TempDir Path started) {
    persistent("--trace", started).args(0, 0).run().assertSuccess();

    persistent("--replay", started).args(0, 0).run().assertSuccess();
    persistent("--replay", started)
        .args(1, 0)
        .run()
        .assertFailure(1, "start at", "with root 1.", "with root 0.");
    persistent("--replay", started)
        .args(0, 1)
        .run()
        .assertFailure(1, "startAll at", "with root 1.", "with root 0.");
  }

  private static Launch persistent(Object... options) {
    return Launch.of(Scenes.class).ranks(2).options(options).args("persist");
  }

  private static Launch scene(Object... options) {
    return Launch.of(Scenes.class).ranks(2).options(options).args("aim");
  }

  @Test
  void whatCannotWorkIsRefusedBeforeTheStart() {
    farm("--replay", journal).ranks(3).run().assertFailure(2, "of 4 ranks, not 3");
    farm("--replay", journal, "--check").run().assertFailure(2, "without --check");
    farm("--trace", journal).run().assertFailure(1, "--overwrite");
    farm("--trace", journal.getParent(), "--overwrite").run().assertFailure(1, "is not a journal");
  }
}
