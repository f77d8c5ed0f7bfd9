package mpi;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Neighbors;
import org.jspecify.annotations.Nullable;

/** Translates the arguments of the blocking and nonblocking neighbourhood collectives. */
record NeighborCalls<R>(Neighbors<R> api, Buffers buffers) {

  NeighborCalls<dev.huddlempi.Request> nonblocking() {
    return new NeighborCalls<>(api.nonblocking(), Buffers.DIRECT);
  }

  R allGather(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int inCount,
      Datatype inType) {
    Buf recv = buffers.equalBlocks(in, inCount, inType, api.inDegree());
    return api.allgather(Buffers.unaliased(out, own(out, outCount, outType), in, recv), recv);
  }

  R allGatherv(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int[] inCounts,
      int[] displs,
      Datatype inType) {
    Buf[] recvBlocks = buffers.blocks(in, inCounts, displs, inType, api.inDegree());
    return api.allgatherv(
        Buffers.unaliased(out, own(out, outCount, outType), in, recvBlocks), Blocks.of(recvBlocks));
  }

  R allToAll(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int inCount,
      Datatype inType) {
    Buf sent = buffers.equalBlocks(out, outCount, outType, api.outDegree());
    Buf recv = buffers.equalBlocks(in, inCount, inType, api.inDegree());
    return api.alltoall(Buffers.unaliased(out, sent, in, recv), recv);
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
    Buf[] sent = buffers.blocks(out, outCounts, outDispls, outType, api.outDegree());
    Buf[] recvBlocks = buffers.blocks(in, inCounts, inDispls, inType, api.inDegree());
    return api.alltoallv(Buffers.unaliased(out, sent, in, recvBlocks), Blocks.of(recvBlocks));
  }

  private Buf own(@Nullable Object out, int count, Datatype type) {
    return api.outDegree() == 0 ? Buf.EMPTY : buffers.view(out, count, type);
  }
}
