package dev.huddlempi.jmh;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Request;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * The cost of a message to oneself while a queue is filled to a depth and then emptied from its far
 * end, which is the worst order for a search from the front.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class DeepQueues {
  private static final int MESSAGES = 100_000;

  @Param({"1000", "100000"})
  public int depth;

  private final Comm self = Mpi.self();
  private final Buf out = Buf.of(new long[1]);
  private final Buf in = Buf.of(new long[1]);
  private final Request[] requests = new Request[MESSAGES];

  @Benchmark
  @OperationsPerInvocation(MESSAGES)
  public void pendingReceives() {
    for (int done = 0; done < MESSAGES; done += depth) {
      for (int tag = 0; tag < depth; tag++) {
        requests[tag] = self.irecv(in, 0, tag);
      }
      for (int tag = depth - 1; tag >= 0; tag--) {
        self.send(out, 0, tag);
        requests[tag].await();
      }
    }
  }

  @Benchmark
  @OperationsPerInvocation(MESSAGES)
  public void unexpectedMessages() {
    for (int done = 0; done < MESSAGES; done += depth) {
      for (int tag = 0; tag < depth; tag++) {
        self.send(out, 0, tag);
      }
      for (int tag = depth - 1; tag >= 0; tag--) {
        self.recv(in, 0, tag);
      }
    }
  }
}
