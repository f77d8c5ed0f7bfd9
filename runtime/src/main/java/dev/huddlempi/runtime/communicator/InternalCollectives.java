package dev.huddlempi.runtime.communicator;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.reduce.Element;
import dev.huddlempi.collectives.reduce.Operator;
import dev.huddlempi.collectives.reduce.Predefined;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.util.Arrays;
import java.util.List;

/** The small collectives by which the runtime coordinates all ranks of a communicator. */
public final class InternalCollectives {
  private InternalCollectives() {}

  /** Returns each rank's words. All pass the same number of them. */
  public static long[][] allgather(CommunicatorState comm, long... mine) {
    long[][] all = new long[comm.everyone.size()][mine.length];
    run(
        comm,
        AlgorithmSelector.allgather(
            comm.everyone, Regions.of(mine), Regions.ofRows(all, Long.BYTES)));
    return all;
  }

  public static List<String> allgather(CommunicatorState comm, String mine) {
    byte[][] all = new byte[comm.everyone.size()][];
    ReceiveBlocks rooms =
        (peer, bytes) -> {
          all[peer] = new byte[(int) bytes];
          return Regions.of(all[peer]);
        };
    run(
        comm,
        AlgorithmSelector.exchange(
            Kind.ALLGATHERV, SendBlocks.toAll(Regions.of(mine.getBytes(UTF_8))), rooms));
    return Arrays.stream(all).map(text -> new String(text, UTF_8)).toList();
  }

  /** Replaces each word by the greatest that any rank has passed in its place. */
  static long[] max(CommunicatorState comm, long... words) {
    Region data = Regions.of(words);
    Predefined max = requireNonNull(Predefined.of(Operator.MAX, Element.INT64));
    run(comm, AlgorithmSelector.allreduce(comm.everyone, data, data, max));
    return words;
  }

  /** Sends row i, of any length, to rank i. Returns the row that each rank has sent to this one. */
  public static long[][] alltoall(CommunicatorState comm, long[][] out) {
    long[][] in = new long[out.length][];
    ReceiveBlocks rooms =
        (peer, bytes) -> {
          in[peer] = new long[(int) (bytes / Long.BYTES)];
          return Regions.of(in[peer]);
        };
    run(comm, AlgorithmSelector.exchange(Kind.ALLTOALLV, peer -> Regions.of(out[peer]), rooms));
    return in;
  }

  private static void run(CommunicatorState comm, Collective collective) {
    comm.run(comm.everyone, collective, BlockCheck.NONE);
  }
}
