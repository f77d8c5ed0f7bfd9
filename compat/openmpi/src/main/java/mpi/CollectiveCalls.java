package mpi;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Collectives;
import dev.huddlempi.Communicator;
import dev.huddlempi.Mpi;
import dev.huddlempi.dialect.Extensions;
import org.jspecify.annotations.Nullable;

/**
 * Translates the arguments of a communicator's collectives, for both the blocking and the
 * nonblocking form. Arguments that this rank does not use are not checked. MPI_IN_PLACE is passed
 * as a null buffer with a null datatype in gathers and scatters, and as a null send buffer in
 * reductions.
 */
final class CollectiveCalls<R> {
  private final Collectives<R> api;
  private final Buffers buffers;
  private final boolean inter;
  private final int rank;
  private final int size;
  private final int peers;

  CollectiveCalls(Communicator communicator, Collectives<R> api, Buffers buffers) {
    this.api = api;
    this.buffers = buffers;
    inter = communicator instanceof dev.huddlempi.Intercomm;
    rank = communicator.rank();
    size = communicator.size();
    peers = communicator instanceof dev.huddlempi.Intercomm both ? both.remoteSize() : size;
  }

  R bcast(@Nullable Object buf, int count, Datatype type, int root) {
    return api.bcast(root == Mpi.PROC_NULL ? null : buffers.view(buf, count, type), root);
  }

  R gather(
      @Nullable Object out,
      int outCount,
      @Nullable Datatype outType,
      @Nullable Object in,
      int inCount,
      Datatype inType,
      int root) {
    Buf own = ownBlock(out, outCount, outType, root);
    if (!isRoot(root)) {
      return api.gather(own, null, root);
    }
    Buf recv = buffers.equalBlocks(in, inCount, inType, peers);
    return api.gather(own == null ? null : Buffers.unaliased(out, own, in, recv), recv, root);
  }

  R gather(@Nullable Object buf, int count, Datatype type, int root) {
    return isRoot(root)
        ? gather(null, 0, null, buf, count, type, root)
        : gather(buf, count, type, null, 0, type, root);
  }

  R gatherv(
      @Nullable Object out,
      int outCount,
      @Nullable Datatype outType,
      @Nullable Object in,
      int @Nullable [] inCounts,
      int @Nullable [] displs,
      Datatype inType,
      int root) {
    Buf own = ownBlock(out, outCount, outType, root);
    if (!isRoot(root)) {
      return api.gatherv(own, (Blocks) null, root);
    }
    Buf[] recvBlocks = buffers.blocks(in, inCounts, displs, inType, peers);
    return api.gatherv(
        own == null ? null : Buffers.unaliased(out, own, in, recvBlocks),
        Blocks.of(recvBlocks),
        root);
  }

  R scatter(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int inCount,
      @Nullable Datatype inType,
      int root) {
    Buf own = ownBlock(in, inCount, inType, root);
    if (!isRoot(root)) {
      return api.scatter(null, own, root);
    }
    Buf sent = buffers.equalBlocks(out, outCount, outType, peers);
    return api.scatter(own == null ? sent : Buffers.unaliased(out, sent, in, own), own, root);
  }

  R scatter(@Nullable Object buf, int count, Datatype type, int root) {
    return isRoot(root)
        ? scatter(buf, count, type, null, 0, null, root)
        : scatter(null, 0, type, buf, count, type, root);
  }

  R scatterv(
      @Nullable Object out,
      int @Nullable [] outCounts,
      int @Nullable [] displs,
      Datatype outType,
      @Nullable Object in,
      int inCount,
      @Nullable Datatype inType,
      int root) {
    Buf own = ownBlock(in, inCount, inType, root);
    if (!isRoot(root)) {
      return api.scatterv((Blocks) null, own, root);
    }
    Buf[] sent = buffers.blocks(out, outCounts, displs, outType, peers);
    return api.scatterv(
        own == null ? Blocks.of(sent) : Buffers.unaliased(out, sent, in, own), own, root);
  }

  R allGather(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int inCount,
      Datatype inType) {
    Buf sent = buffers.view(out, outCount, outType);
    Buf recv = buffers.equalBlocks(in, inCount, inType, peers);
    return api.allgather(Buffers.unaliased(out, sent, in, recv), recv);
  }

  R allGather(@Nullable Object buf, int count, Datatype type) {
    return api.allgather(Buf.IN_PLACE, buffers.equalBlocks(buf, count, type, peers));
  }

  R allGatherv(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int[] inCounts,
      int[] displs,
      Datatype inType) {
    Buf sent = buffers.view(out, outCount, outType);
    Buf[] recvBlocks = buffers.blocks(in, inCounts, displs, inType, peers);
    return api.allgatherv(Buffers.unaliased(out, sent, in, recvBlocks), Blocks.of(recvBlocks));
  }

  R allGatherv(@Nullable Object buf, int[] counts, int[] displs, Datatype type) {
    return api.allgatherv(
        Buf.IN_PLACE, Blocks.of(buffers.blocks(buf, counts, displs, type, peers)));
  }

  R allToAll(
      @Nullable Object out,
      int outCount,
      Datatype outType,
      @Nullable Object in,
      int inCount,
      Datatype inType) {
    Buf sent = buffers.equalBlocks(out, outCount, outType, peers);
    Buf recv = buffers.equalBlocks(in, inCount, inType, peers);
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
    Buf[] sent = buffers.blocks(out, outCounts, outDispls, outType, peers);
    Buf[] recvBlocks = buffers.blocks(in, inCounts, inDispls, inType, peers);
    return api.alltoallv(Buffers.unaliased(out, sent, in, recvBlocks), Blocks.of(recvBlocks));
  }

  R allToAllw(
      @Nullable Object out,
      int[] outCounts,
      int[] outDispls,
      Datatype[] outTypes,
      @Nullable Object in,
      int[] inCounts,
      int[] inDispls,
      Datatype[] inTypes) {
    Buf[] sent = buffers.typedBlocks(out, outCounts, outDispls, outTypes, peers);
    Buf[] recvBlocks = buffers.typedBlocks(in, inCounts, inDispls, inTypes, peers);
    return api.alltoallv(Buffers.unaliased(out, sent, in, recvBlocks), Blocks.of(recvBlocks));
  }

  R reduce(@Nullable Object in, @Nullable Object out, int count, Datatype type, Op op, int root) {
    if (root == Mpi.PROC_NULL) {
      return api.reduce(null, null, dev.huddlempi.Op.SUM, root);
    }
    if (!isRoot(root)) {
      return api.reduce(buffers.view(in == null ? out : in, count, type), null, op.on(type), root);
    }
    Buf result = buffers.view(out, count, type);
    return api.reduce(
        inter ? null : operand(in, out, result, count, type), result, op.on(type), root);
  }

  R allReduce(@Nullable Object in, @Nullable Object out, int count, Datatype type, Op op) {
    Buf result = buffers.view(out, count, type);
    return api.allreduce(operand(in, out, result, count, type), result, op.on(type));
  }

  R allReduce(@Nullable Object buf, int count, Datatype type, Op op) {
    Buf both = buffers.view(buf, count, type);
    return api.allreduce(Buf.IN_PLACE, both, op.on(type));
  }

  R reduceScatter(@Nullable Object in, @Nullable Object out, int[] given, Datatype type, Op op) {
    int[] counts = ArrayArgs.first(size, given, "counts");
    long total = 0;
    for (int count : counts) {
      total += count;
    }
    Buf result = buffers.view(out, isInPlace(in, out) ? total : counts[rank], type);
    return api.reduceScatter(operand(in, out, result, total, type), result, counts, op.on(type));
  }

  R reduceScatterBlock(@Nullable Object in, @Nullable Object out, int count, Datatype type, Op op) {
    long total = count < 0 ? count : (long) count * size;
    Buf result = buffers.view(out, isInPlace(in, out) ? total : count, type);
    return api.reduceScatterBlock(operand(in, out, result, total, type), result, op.on(type));
  }

  R scan(@Nullable Object in, @Nullable Object out, int count, Datatype type, Op op) {
    Buf result = buffers.view(out, count, type);
    return api.scan(operand(in, out, result, count, type), result, op.on(type));
  }

  R exScan(@Nullable Object in, @Nullable Object out, int count, Datatype type, Op op) {
    Buf result = rank > 0 || isInPlace(in, out) ? buffers.view(out, count, type) : null;
    return api.exscan(operand(in, out, result, count, type), result, op.on(type));
  }

  private boolean isRoot(int root) {
    return root == (inter ? Mpi.ROOT : rank);
  }

  /** This rank's block in a gather or scatter; null in the root's group of an intercommunicator. */
  private @Nullable Buf ownBlock(
      @Nullable Object buf, int count, @Nullable Datatype type, int root) {
    if (root < 0) {
      return null;
    }
    return buf == null && type == null ? Buf.IN_PLACE : buffers.view(buf, count, type);
  }

  private boolean isInPlace(@Nullable Object in, @Nullable Object out) {
    return !inter && (in == null || in == out);
  }

  private Buf operand(
      @Nullable Object in, @Nullable Object out, @Nullable Buf result, long count, Datatype type) {
    if (!isInPlace(in, out)) {
      return Buffers.unaliased(in, buffers.view(in, count, type), out, result);
    }
    if (in != null && count > 0) {
      Extensions.tolerate(
          "was given one buffer for both its input and its result. Use the form of the call that takes one.");
    }
    return Buf.IN_PLACE;
  }
}
