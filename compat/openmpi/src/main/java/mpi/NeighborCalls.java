package mpi;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Communicator;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Neighbors;
import dev.huddlempi.TopologyComm;
import org.jspecify.annotations.Nullable;

/** Translates the arguments of the neighbourhood collectives, once for both forms. */
final class NeighborCalls<R> {
  private final Neighbors<R> api;
  private final Buffers buffers;

  private NeighborCalls(Neighbors<R> api, Buffers buffers) {
    this.api = api;
    this.buffers = buffers;
  }

  static NeighborCalls<Void> blocking(Communicator communicator) {
    return new NeighborCalls<>(neighborsIn(communicator), Buffers.ANY);
  }

  static NeighborCalls<dev.huddlempi.Request> nonblocking(Communicator communicator) {
    return new NeighborCalls<>(neighborsIn(communicator).nonblocking(), Buffers.DIRECT);
  }

  private static Neighbors<Void> neighborsIn(Communicator communicator) {
    if (communicator instanceof TopologyComm topology) {
      return topology.neighbors();
    }
    throw Errors.of(ErrorClass.TOPOLOGY, "needs a topology, and " + communicator + " has none.");
  }

  R allGather(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int inCount,
      Datatype inType) {
    return api.allgather(
        own(out, outCount, outType, in), buffers.equalBlocks(in, inCount, inType, api.inDegree()));
  }

  R allGatherv(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int[] inCounts,
      int[] displs,
      Datatype inType) {
    return api.allgatherv(
        own(out, outCount, outType, in),
        Blocks.of(buffers.blocks(in, inCounts, displs, inType, api.inDegree())));
  }

  R allToAll(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int inCount,
      Datatype inType) {
    return api.alltoall(
        Buffers.unshared(buffers.equalBlocks(out, outCount, outType, api.outDegree()), out == in),
        buffers.equalBlocks(in, inCount, inType, api.inDegree()));
  }

  R allToAllv(
      @Nullable Object out,
      int[] outCounts,
      int[] outDispls,
      Datatype outType,
      @Nullable Object in,
      int[] inCounts,
      int[] inDispls,
      Datatype inType) {
    return api.alltoallv(
        Buffers.unshared(
            buffers.blocks(out, outCounts, outDispls, outType, api.outDegree()), out == in),
        Blocks.of(buffers.blocks(in, inCounts, inDispls, inType, api.inDegree())));
  }

  private Buf own(@Nullable Object out, int count, Datatype type, @Nullable Object in) {
    return api.outDegree() == 0
        ? Buf.EMPTY
        : Buffers.unshared(buffers.view(out, count, type), out == in);
  }
}
