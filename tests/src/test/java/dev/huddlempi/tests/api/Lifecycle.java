package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.onThreads;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Attributes;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Plan;
import dev.huddlempi.ThreadLevel;
import java.util.ArrayList;
import java.util.List;

/** Starts and finishes MPI once at each thread level. */
public final class Lifecycle {
  private Lifecycle() {}

  public static void main(String[] args) throws InterruptedException {
    assertThat(Mpi.isRunning()).isFalse();
    assertThatThrownBy(Mpi::world).hasMessageContaining("before MPI is initialized");
    for (ThreadLevel level : ThreadLevel.values()) {
      Comm world = Mpi.init(level);
      assertThat(Mpi.threadLevel()).isEqualTo(level);
      assertThat(Mpi.isMainThread()).isTrue();
      assertFails(ErrorClass.OTHER, Mpi::init, "already initialized");
      assertThat(world.allreduce(1, Op.SUM)).isEqualTo(world.size());
      if (level.compareTo(ThreadLevel.SERIALIZED) >= 0) {
        onThreads(
            1,
            thread -> {
              assertThat(Mpi.isMainThread()).isFalse();
              assertThat(world.allreduce(2, Op.SUM)).isEqualTo(2 * world.size());
            });
      }

      List<String> deleted = new ArrayList<>();
      for (String value : List.of("first", "second")) {
        Mpi.self().attributes().set(Attributes.Key.<String>create().deletedBy(deleted::add), value);
      }
      Plan plan = world.sendInit(Buf.EMPTY, 0, 0);
      Mpi.finish();
      assertThat(deleted).containsExactly("second", "first");
      assertThat(Mpi.isRunning()).isFalse();
      assertThatThrownBy(world::barrier).hasMessageContaining("after MPI was finalized");
      assertThatThrownBy(plan::start).hasMessageContaining("after MPI was finalized");
    }
  }
}
