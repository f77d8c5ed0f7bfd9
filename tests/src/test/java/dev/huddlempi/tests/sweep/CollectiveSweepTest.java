package dev.huddlempi.tests.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Datatype;
import dev.huddlempi.Op;
import dev.huddlempi.tests.harness.Launch;
import dev.huddlempi.tests.harness.NativeMpi;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class CollectiveSweepTest {
  /** In a larger job, the optimising compilers would take more time than the sweep itself. */
  private static Launch sweep(int ranks) {
    return Launch.of(CollectiveSweep.class)
        .ranks(ranks)
        .options("-XX:TieredStopAtLevel=" + (ranks <= 2 ? 4 : 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 7})
  void everyCollectiveAgreesWithTheModel(int ranks) {
    sweep(ranks).run().assertSuccess();
  }

  /** The nonblocking and persistent forms use messages in the larger jobs too. */
  @ParameterizedTest
  @ValueSource(ints = {2, 3})
  void everyCollectiveAgreesWithTheModelOnMessagesAlone(int ranks) {
    sweep(ranks).options("-Dhuddle.messagesOnly=true").run().assertSuccess();
  }

  @Test
  void theModelsFloatingPointValuesShowAFoldInAnotherOrder() {
    for (Datatype type : List.of(Datatype.FLOAT, Datatype.DOUBLE, Datatype.DOUBLE_COMPLEX)) {
      ModelType model = ModelType.of(type);
      byte[] a = model.random(50, 0);
      byte[] b = model.random(50, 1);
      byte[] c = model.random(50, 2);
      for (Op op : List.of(Op.SUM, Op.PROD)) {
        assertThat(model.combine(op, model.combine(op, a, b), c))
            .isNotEqualTo(model.combine(op, a, model.combine(op, b, c)));
      }
    }
  }

  @Tag("cluster")
  @ParameterizedTest
  @EnumSource
  void everyCollectiveAgreesWithTheModelOverANativeMpi(NativeMpi mpi) {
    sweep(3).over(mpi).run().assertSuccess();
  }
}
