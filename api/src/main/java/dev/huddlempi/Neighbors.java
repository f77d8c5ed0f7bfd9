package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.transport.memory.Region;
import java.util.function.IntFunction;

/**
 * Collectives between each rank and its neighbours, in the topology's order. In a grid that is, for
 * each dimension, the one below and then the one above; past an open edge, a block is left alone.
 *
 * @param <R> what a call returns: nothing, a {@link Request} or a {@link Plan}
 */
public final class Neighbors<R> {
  private final TopologyComm comm;
  private final Neighborhood neighborhood;
  private final CollectiveForm<R> form;

  Neighbors(TopologyComm comm, Neighborhood neighborhood, CollectiveForm<R> form) {
    this.comm = comm;
    this.neighborhood = neighborhood;
    this.form = form;
  }

  public Neighbors<Request> nonblocking() {
    return new Neighbors<>(comm, neighborhood, CollectiveForm::nonblocking);
  }

  public Neighbors<Plan> persistent() {
    return new Neighbors<>(comm, neighborhood, CollectiveForm::persistent);
  }

  /** How many blocks this rank receives. */
  public int inDegree() {
    return neighborhood.inDegree();
  }

  /** How many blocks this rank sends. */
  public int outDegree() {
    return neighborhood.outDegree();
  }

  public R allgather(Buf mine, Buf all) {
    return allgatherv(mine, equalBlocks(all, inDegree()));
  }

  public R allgatherv(Buf mine, Blocks all) {
    Region own = comm.rootless().source(mine);
    return exchange(
        Kind.NEIGHBOR_ALLGATHER,
        edge -> own,
        all,
        Checking.ON ? blocks(edge -> mine, all) : BlockCheck.NONE);
  }

  public R alltoall(Buf sendBuf, Buf recvBuf) {
    return alltoallv(equalBlocks(sendBuf, outDegree()), equalBlocks(recvBuf, inDegree()));
  }

  /** Also MPI's neighbor_alltoallw, since blocks may lie anywhere and differ in type. */
  public R alltoallv(Blocks sendBlocks, Blocks recvBlocks) {
    return exchange(
        Kind.NEIGHBOR_ALLTOALL,
        sendBlocks.toSend(comm.state, outDegree()),
        recvBlocks,
        Checking.ON
            ? blocks(edge -> sendBlocks.cutFor(comm.state, outDegree())[edge], recvBlocks)
            : BlockCheck.NONE);
  }

  private Blocks equalBlocks(Buf all, int blocks) {
    comm.rootless().checkDivides(all, blocks);
    return Blocks.evenly(all);
  }

  private BlockCheck blocks(IntFunction<Buf> sent, Blocks received) {
    return comm.rootless().blocks().neighbors(neighborhood, sent, received);
  }

  private R exchange(Kind kind, SendBlocks sendBlocks, Blocks recvBlocks, BlockCheck check) {
    return form.launch(
        comm,
        comm.state.team,
        AlgorithmSelector.neighborExchange(
            neighborhood, kind, sendBlocks, recvBlocks.toReceive(comm.state, inDegree())),
        check);
  }
}
