package dev.huddlempi.jmh;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import java.util.concurrent.TimeUnit;
import mpi.MPI;
import mpi.MPIException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** What the blocking calls allocate. Each batch begins by telling the partner which call it is. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class Calls {
  private static final int BATCH = 1000;
  private static final int ORDER_TAG = 2;
  private static final int DISMISSED = -1;
  private static final Call[] CALLS = Call.values();

  /** The tags of a ping-pong alternate, so that no status is the same as the last. */
  public enum Call {
    SEND_AND_RECEIVE,
    SEND_AND_RECEIVE_256_KIB,
    BARRIER,
    ALLREDUCE,
    DIALECT_SEND_AND_RECEIVE,
    DIALECT_ALLREDUCE
  }

  @Param public Call call;

  private final Comm world = Mpi.world();
  private final int peer = 1 - world.rank();
  private final int[] order = new int[1];
  private final Buf orderBuf = Buf.of(order);
  private final double[] terms = new double[1];
  private final double[] sums = new double[1];
  private final Buf termsBuf = Buf.of(terms);
  private final Buf sumsBuf = Buf.of(sums);
  private final Buf large = Buf.of(new byte[256 << 10]);

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public void batch() throws MPIException {
    tell(call.ordinal());
    repeat(call);
  }

  void dismissPartner() {
    tell(DISMISSED);
  }

  private void tell(int what) {
    order[0] = what;
    world.send(orderBuf, peer, ORDER_TAG);
  }

  void serveAsPartner() throws MPIException {
    world.recv(orderBuf, peer, ORDER_TAG);
    while (order[0] != DISMISSED) {
      repeat(CALLS[order[0]]);
      world.recv(orderBuf, peer, ORDER_TAG);
    }
  }

  private void repeat(Call what) throws MPIException {
    for (int i = 0; i < BATCH; i++) {
      switch (what) {
        case SEND_AND_RECEIVE -> pingPong(termsBuf, i % 2);
        case SEND_AND_RECEIVE_256_KIB -> pingPong(large, i % 2);
        case BARRIER -> world.barrier();
        case ALLREDUCE -> world.allreduce(termsBuf, sumsBuf, Op.SUM);
        case DIALECT_SEND_AND_RECEIVE -> {
          MPI.COMM_WORLD.send(terms, 1, MPI.DOUBLE, peer, i % 2);
          MPI.COMM_WORLD.recv(sums, 1, MPI.DOUBLE, peer, i % 2);
        }
        default -> MPI.COMM_WORLD.allReduce(terms, sums, 1, MPI.DOUBLE, MPI.SUM);
      }
    }
  }

  private void pingPong(Buf buf, int tag) {
    if (peer == 1) {
      world.send(buf, peer, tag);
    }
    world.recv(buf, peer, tag);
    if (peer == 0) {
      world.send(buf, peer, tag);
    }
  }
}
