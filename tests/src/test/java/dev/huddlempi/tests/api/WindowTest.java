package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.NativeMpi;
import dev.huddlempi.tests.harness.Outcome;
import dev.huddlempi.tests.sweep.WindowSweep;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class WindowTest {
  @ParameterizedTest
  @CsvSource({"1, false", "1, true", "3, false", "4, true", "7, false"})
  void everyCallAndEpochWorksInEveryKindOfWindow(int ranks, boolean messagesOnly) {
    run(
        Launch.of(Checklist.class),
        ranks,
        messagesOnly,
        WindowChecks.class,
        SlabChecks.class,
        WindowSweep.class);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void eightRanksOnOneCounterLoseNoUpdate(boolean messagesOnly) {
    run(Launch.of(Checklist.class), 8, messagesOnly, WindowContention.class);
  }

  @Tag("cluster")
  @ParameterizedTest
  @EnumSource
  void everyCallAndEpochWorksOverANativeMpi(NativeMpi mpi) {
    run(
        Launch.of(Checklist.class).onOneHostOver(mpi),
        3,
        false,
        WindowChecks.class,
        WindowSweep.class);
  }

  private static void run(Launch launch, int ranks, boolean messagesOnly, Class<?>... checks) {
    Outcome outcome =
        launch
            .ranks(ranks)
            .options("-XX:TieredStopAtLevel=1", "-Dhuddle.messagesOnly=" + messagesOnly)
            .args(Stream.of(checks).map(Class::getName).toArray())
            .run()
            .assertSuccess();
    assertThat(outcome.lines())
        .isNotEmpty()
        .hasSize(Stream.of(checks).mapToInt(type -> Checklist.checksOf(type, ranks).size()).sum());
  }
}
