package dev.huddlempi.tests.processes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Intercomm;
import dev.huddlempi.MpiException;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Checks that a communicator works, whichever jobs its ranks are of. */
final class Traffic {
  private Traffic() {}

  /** Every pair trades messages that fit a frame, that need chunks, and that use rendezvous. */
  static void check(Intercomm comm) {
    for (int length : new int[] {1, 9_000, 300_001}) {
      List<Request> sends = new ArrayList<>();
      for (int peer = 0; peer < comm.remoteSize(); peer++) {
        sends.add(comm.isend(Buf.of(pattern(length, comm.rank())), peer, 0));
      }
      for (int peer = 0; peer < comm.remoteSize(); peer++) {
        int[] got = new int[length];
        comm.recv(Buf.of(got), peer, 0);
        assertThat(Arrays.mismatch(got, pattern(length, peer))).isEqualTo(-1);
      }
      sends.forEach(Request::await);
    }
    int[] others = new int[1];
    comm.allreduce(Buf.of(new int[] {1}), Buf.of(others), Op.SUM);
    assertThat(others).containsExactly(comm.remoteSize());
  }

  static void check(Comm comm) {
    assertThat(comm.allreduce(comm.rank(), Op.SUM))
        .isEqualTo(IntStream.range(0, comm.size()).sum());
    try (Window window = Window.allocate(comm, 1, Datatype.INT)) {
      window.fence();
      window.put(
          Buf.of(new int[] {comm.rank() + 1}), Target.at((comm.rank() + 1) % comm.size(), 0));
      window.lastFence();
      assertThat(window.memory().getInt(0)).isEqualTo(comm.rank() == 0 ? comm.size() : comm.rank());
    }
  }

  private static int[] pattern(int length, int sender) {
    return IntStream.range(0, length).map(i -> 31 * i + sender).toArray();
  }

  static void assertError(ErrorClass errorClass, ThrowingCallable call, String text) {
    assertThatThrownBy(call)
        .hasMessageContaining(text)
        .isInstanceOfSatisfying(
            MpiException.class, error -> assertThat(error.errorClass()).isEqualTo(errorClass));
  }
}
