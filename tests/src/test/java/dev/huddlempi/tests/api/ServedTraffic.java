package dev.huddlempi.tests.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Op;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.util.Arrays;

/** Accesses to a window at rank 0 that add up to many times the heap of any rank. */
final class ServedTraffic {
  /** Half of the heap. */
  private static final int LONGS = 4 << 20;

  private ServedTraffic() {}

  @Check
  static void neitherTheOwnerNorTheOriginsHoldWhatIsUnderWay(Comm comm) {
    long[] table = new long[LONGS];
    Arrays.setAll(table, i -> comm.rank() == 0 ? i : 0);
    boolean origin = comm.rank() != 0;
    Buf all = Buf.of(table);
    try (Window window = Window.create(comm, origin ? Buf.EMPTY : all)) {
      window.fence();
      for (int round = 0; origin && round < 3; round++) {
        window.get(all, Target.at(0, 0));
      }
      window.fence();
      if (origin) {
        window.accumulate(all, Target.at(0, 0), Op.SUM);
      }
      window.fence();
      for (int i = 0; comm.rank() == 1 && i < 200_000; i++) {
        window.accumulate(all.slice(1, 1), Target.at(0, 0), Op.SUM);
      }
    }
    assertThat(table[0]).isEqualTo(origin ? 0 : 200_000);
    assertThat(table[LONGS - 1]).isEqualTo((LONGS - 1L) * (origin ? 1 : comm.size()));
  }
}
