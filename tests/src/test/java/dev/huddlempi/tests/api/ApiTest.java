package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.NativeMpi;
import dev.huddlempi.tests.harness.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiTest {
  private static final List<Class<?>> CHECKS =
      List.of(
          MessageChecks.class,
          RequestChecks.class,
          ProgressChecks.class,
          BufferChecks.class,
          ErrorChecks.class,
          CommunicatorChecks.class,
          CollectiveChecks.class,
          IntercommChecks.class,
          TopologyChecks.class,
          ObjectChecks.class,
          ValueChecks.class,
          PoolChecks.class);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4, 7})
  void everyCheckPasses(int ranks, @TempDir Path signals) {
    check(Launch.of(Checklist.class), ranks, signals);
  }

  @Tag("cluster")
  @ParameterizedTest
  @EnumSource
  void everyCheckPassesOverANativeMpi(NativeMpi mpi, @TempDir Path signals) {
    check(Launch.of(Checklist.class).onOneHostOver(mpi), 4, signals);
  }

  private static void check(Launch launch, int ranks, Path signals) {
    Outcome outcome =
        launch
            .ranks(ranks)
            .options(
                "-XX:TieredStopAtLevel=1", "-D" + ProgressChecks.DIRECTORY_PROPERTY + "=" + signals)
            .args(CHECKS.stream().map(Class::getName).toArray())
            .run()
            .assertSuccess();
    assertThat(outcome.lines())
        .isNotEmpty()
        .hasSize(CHECKS.stream().mapToInt(type -> Checklist.checksOf(type, ranks).size()).sum());
  }

  @Test
  void mpiStartsAndFinishesAtEachThreadLevel() {
    Launch.of(Lifecycle.class).ranks(3).run().assertSuccess();
  }

  @Test
  void theAbortingHandlerEndsTheJobWithTheErrorsCode() {
    Launch.of(FatalErrors.class)
        .ranks(3)
        .args("abort")
        .run()
        .assertFailure(ErrorClass.RANK.code(), "rank 1: send at FatalErrors.java:", "rank 3; the");
  }

  @Test
  void anObjectThatCannotBeSentEndsTheJob() {
    Launch.of(FatalErrors.class)
        .ranks(3)
        .args("unencodable")
        .run()
        .assertFailure(1, "cannot encode a java.lang.Object");
  }
}
