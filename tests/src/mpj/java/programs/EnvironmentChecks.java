package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.LEFT;
import static programs.Ring.RANK;
import static programs.Ring.RIGHT;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.util.ArrayList;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;

final class EnvironmentChecks {
  private EnvironmentChecks() {}

  static void startAndEnd(String[] args) {
    assertThat(new Object[] {MPI.COMM_WORLD, MPI.COMM_SELF, MPI.GROUP_EMPTY}).containsOnlyNulls();
    assertThat(MPI.Initialized()).isFalse();
    assertThat(Datatype.Vector(2, 1, 3, MPI.INT).Extent()).isEqualTo(4);

    assertThat(MPI.Init(args)).containsExactly("x", "y");
    assertThat(args).containsExactly("" + RANK, "" + SIZE, "smpdev", "x", "y");
    assertThat(MPI.Init(new String[] {"own"})).containsExactly("own");
    for (String device : List.of("native", "niodev", "hybdev", "mxdev")) {
      assertThat(MPI.Init(new String[] {"0", "mpj.conf", device, "own"})).containsExactly("own");
    }
    assertThat(MPI.Init(new String[] {"1", "2", "3"})).containsExactly("1", "2", "3");
    assertThat(MPI.Initialized()).isTrue();
    WORLD.Isend(ints(1), 0, 1, MPI.INT, RIGHT, 1);
    WORLD.Irecv(ints(0), 0, 1, MPI.INT, LEFT, 2);
    MPI.Finalize();

    assertThat(MPI.Initialized()).isFalse();
    assertThat(MPI.COMM_WORLD.Rank()).isEqualTo(RANK);
    refuses(() -> MPI.Finalize(), "Finalize", "after MPI was finalized");
    assertThat(MPI.initThread(MPI.THREAD_SINGLE, 0, args)).containsExactly("x", "y");

    // Neither the message nor the receive from before Finalize takes part.
    MPI.COMM_WORLD.Send(ints(2), 0, 1, MPI.INT, RIGHT, 2);
    assertThat(WORLD.Recv(ints(0), 0, 1, MPI.INT, LEFT, MPI.ANY_TAG).tag).isEqualTo(2);
  }

  static void run() throws InterruptedException {
    assertThat(ints(MPI.ANY_SOURCE, MPI.ANY_TAG, MPI.PROC_NULL, MPI.UNDEFINED, MPI.GRAPH, MPI.CART))
        .containsExactly(-2, -2, -3, -1, 1, 2);
    assertThat(ints(MPI.IDENT, MPI.SIMILAR, MPI.UNEQUAL, MPI.CONGRUENT))
        .containsExactly(0, 1, 2, 3);
    assertThat(
            ints(MPI.THREAD_SINGLE, MPI.THREAD_FUNNELED, MPI.THREAD_SERIALIZED, MPI.queryThread()))
        .containsExactly(1, 2, 3, MPI.THREAD_MULTIPLE);
    assertThat(ints(MPI.BSEND_OVERHEAD, MPI.SEND_OVERHEAD, MPI.RECV_OVERHEAD)).containsOnly(0);
    assertThat(MPI.NUM_OF_PROCESSORS).isEqualTo(Runtime.getRuntime().availableProcessors());
    assertThat(MPI.Get_processor_name()).isNotBlank();
    MPI.Errorhandler_set(MPI.ERRORS_ARE_FATAL);
    assertThat(new Object[] {MPI.Errorhandler_get(), MPI.ERRORS_RETURN}).containsOnlyNulls();
    assertThat(new MPIException(new Error("cause")))
        .isInstanceOf(xdev.XDevException.class)
        .hasRootCauseMessage("cause");

    double before = MPI.Wtime();
    Thread.sleep(2);
    assertThat(MPI.Wtime()).isGreaterThan(before);
    double[] latestEntry = {MPI.Wtime()};
    WORLD.Allreduce(latestEntry, 0, latestEntry, 0, 1, MPI.DOUBLE, MPI.MAX);
    assertThat(MPI.Wtime()).isGreaterThanOrEqualTo(latestEntry[0]);
    assertThat(MPI.Wtick()).isStrictlyBetween(0.0, 1e-3);

    attributes();
    threads();
  }

  private static void attributes() {
    Comm comm = (Comm) WORLD.clone();
    assertThat(List.of(comm.Attr_get(MPI.TAG_UB), comm.Attr_get(MPI.HOST), comm.Attr_get(MPI.IO)))
        .containsExactly(Integer.MAX_VALUE, MPI.PROC_NULL, RANK);
    refuses(() -> comm.Attr_get(99), "Attr_get", "key 99");
    comm.Attr_delete(MPI.HOST);
    refuses(() -> comm.Attr_get(MPI.HOST), "no attribute");
    assertThat(WORLD.Attr_get(MPI.HOST)).isEqualTo(MPI.PROC_NULL);
  }

  private static void threads() throws InterruptedException {
    assertThat(MPI.isMainThread()).isTrue();
    int[] received = new int[3];
    List<Thread> threads = new ArrayList<>();
    for (int i = 0; i < received.length; i++) {
      int tag = i;
      threads.add(
          new Thread(
              () -> {
                assertThat(MPI.isMainThread()).isFalse();
                WORLD.Sendrecv(
                    ints(RANK + tag),
                    0,
                    1,
                    MPI.INT,
                    RIGHT,
                    tag,
                    received,
                    tag,
                    1,
                    MPI.INT,
                    LEFT,
                    tag);
              }));
      threads.get(i).start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(received).containsExactly(LEFT, LEFT + 1, LEFT + 2);
  }
}
