package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.message.ReceiveBlocks;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import org.jspecify.annotations.Nullable;

/**
 * MPI's collectives, declared once for their three forms: a communicator runs them to the end, its
 * {@link Communicator#nonblocking} view starts them, and its {@link Communicator#persistent} view
 * plans them.
 *
 * <p>Counts follow from the buffers: one that holds a block per rank is cut into equal parts. A
 * buffer that a rank does not use is left alone, and may be null. {@link Buf#IN_PLACE} goes where
 * MPI takes MPI_IN_PLACE.
 *
 * @param <R> what a call returns: nothing, a {@link Request} or a {@link Plan}
 */
public abstract class Collectives<R> {
  Collectives() {}

  abstract CommunicatorState state();

  abstract Team team();

  abstract R launch(Collective collective, BlockCheck check);

  final R launch(Collective collective) {
    return launch(collective, BlockCheck.NONE);
  }

  public R barrier() {
    return launch(AlgorithmSelector.barrier(team()));
  }

  public final R bcast(@Nullable Buf buf, int root) {
    CollectiveArguments given = rooted(root);
    Region data =
        !given.takesPart() ? Regions.EMPTY : given.isRoot() ? given.source(buf) : given.target(buf);
    return launch(
        AlgorithmSelector.bcast(team(), data, root),
        Checking.ON ? given.blocks().bcast(buf) : BlockCheck.NONE);
  }

  public final R gather(@Nullable Buf mine, @Nullable Buf all, int root) {
    CollectiveArguments given = rooted(root);
    Region own = given.ownBlock(mine, false);
    long bytes = own == null ? 0 : own.bytes();
    ReceiveBlocks toReceive = null;
    if (given.isRoot()) {
      Region[] rooms = given.equalBlocks(given.target(all), all);
      if (own == null) {
        bytes = rooms[0].bytes();
      } else {
        given.checkFit(bytes, rooms[0].bytes(), all);
      }
      toReceive = ReceiveBlocks.of(rooms);
    }
    return launch(
        AlgorithmSelector.gather(team(), Kind.GATHER, bytes, own, toReceive, root),
        Checking.ON ? given.blocks().gather(mine, Blocks.evenly(all)) : BlockCheck.NONE);
  }

  /** Gathers blocks of any counts, one right after another. */
  public final R gatherv(@Nullable Buf mine, @Nullable Buf all, int root) {
    return gatherv(mine, all == null ? null : Blocks.fitted(all), root);
  }

  public final R gatherv(@Nullable Buf mine, @Nullable Blocks all, int root) {
    CollectiveArguments given = rooted(root);
    Region own = given.ownBlock(mine, false);
    ReceiveBlocks toReceive = given.isRoot() ? given.toReceive(all, mine == Buf.IN_PLACE) : null;
    return launch(
        AlgorithmSelector.gather(team(), Kind.GATHERV, 0, own, toReceive, root),
        Checking.ON ? given.blocks().gather(mine, all) : BlockCheck.NONE);
  }

  public final R scatter(@Nullable Buf all, @Nullable Buf mine, int root) {
    CollectiveArguments given = rooted(root);
    Region own = given.ownBlock(mine, true);
    Region[] blocks =
        given.isRoot() ? given.equalBlocks(given.source(all), all) : new Region[] {Regions.EMPTY};
    if (own != null && given.isRoot()) {
      given.checkFit(blocks[0].bytes(), own.bytes(), all);
    }
    long blockBytes = (own == null ? blocks[0] : own).bytes();
    return launch(
        AlgorithmSelector.scatter(
            team(), Kind.SCATTER, blockBytes, SendBlocks.of(blocks), blocksOf(own), root),
        Checking.ON ? given.blocks().scatter(Blocks.evenly(all), mine) : BlockCheck.NONE);
  }

  /** Scatters a buffer {@link Blocks#evenly}. */
  public final R scatterv(@Nullable Buf all, @Nullable Buf mine, int root) {
    return scatterv(all == null ? null : Blocks.evenly(all), mine, root);
  }

  /** A rank's buffer may be larger than its block. */
  public final R scatterv(@Nullable Blocks all, @Nullable Buf mine, int root) {
    CollectiveArguments given = rooted(root);
    Region own = given.ownBlock(mine, true);
    SendBlocks blocks = given.isRoot() ? given.toSend(all) : SendBlocks.NONE;
    return launch(
        AlgorithmSelector.scatter(team(), Kind.SCATTERV, 0, blocks, blocksOf(own), root),
        Checking.ON ? given.blocks().scatter(all, mine) : BlockCheck.NONE);
  }

  private static @Nullable ReceiveBlocks blocksOf(@Nullable Region room) {
    return room == null ? null : ReceiveBlocks.ofOne(room);
  }

  public final R allgather(Buf mine, Buf all) {
    CollectiveArguments given = rootless();
    Region room = given.target(all);
    long block = given.blockBytes(all);
    Region own =
        given.isInPlace(mine) ? room.slice(team().self() * block, block) : given.source(mine);
    return launch(
        !team().isInter() && given.checkFit(own.bytes(), block, all)
            ? AlgorithmSelector.allgather(team(), own, room)
            : AlgorithmSelector.exchange(
                Kind.ALLGATHER,
                SendBlocks.toAll(own),
                ReceiveBlocks.of(given.equalBlocks(room, all))),
        Checking.ON ? given.blocks().allgather(mine, Blocks.evenly(all)) : BlockCheck.NONE);
  }

  /** Gathers blocks of any counts at every rank, one right after another. */
  public final R allgatherv(Buf mine, Buf all) {
    return allgatherv(mine, Blocks.fitted(all));
  }

  public final R allgatherv(Buf mine, Blocks all) {
    CollectiveArguments given = rootless();
    boolean inPlace = given.isInPlace(mine);
    ReceiveBlocks toReceive = given.toReceive(all, inPlace);
    int self = team().self();
    Region own = inPlace ? toReceive.room(self, 0) : given.source(mine);
    return launch(
        AlgorithmSelector.exchange(
            Kind.ALLGATHERV,
            inPlace ? SendBlocks.toAllBut(self, own) : SendBlocks.toAll(own),
            toReceive),
        Checking.ON ? given.blocks().allgather(mine, all) : BlockCheck.NONE);
  }

  public final R alltoall(Buf sendBuf, Buf recvBuf) {
    CollectiveArguments given = rootless();
    Region room = given.target(recvBuf);
    long block = given.blockBytes(recvBuf);
    BlockCheck check =
        Checking.ON
            ? given
                .blocks()
                .alltoall(
                    given.isInPlace(sendBuf) ? Blocks.IN_PLACE : Blocks.evenly(sendBuf),
                    Blocks.evenly(recvBuf))
            : BlockCheck.NONE;
    if (given.isInPlace(sendBuf)) {
      return launch(AlgorithmSelector.alltoall(team(), null, room), check);
    }
    if (!team().isInter() && given.checkFit(given.blockBytes(sendBuf), block, recvBuf)) {
      return launch(AlgorithmSelector.alltoall(team(), given.source(sendBuf), room), check);
    }
    Region[] blocks = given.equalBlocks(given.source(sendBuf), sendBuf);
    return launch(
        AlgorithmSelector.exchange(
            Kind.ALLTOALL,
            SendBlocks.of(blocks),
            ReceiveBlocks.of(given.equalBlocks(room, recvBuf))),
        check);
  }

  /** Also MPI's alltoallw, since blocks may lie anywhere and differ in type. */
  public final R alltoallv(Blocks sendBlocks, Blocks recvBlocks) {
    CollectiveArguments given = rootless();
    return launch(
        sendBlocks == Blocks.IN_PLACE && given.isInPlace(Buf.IN_PLACE)
            ? AlgorithmSelector.exchangeInPlace(recvBlocks.rooms(state(), team().size()))
            : AlgorithmSelector.exchange(
                Kind.ALLTOALLV, given.toSend(sendBlocks), given.toReceive(recvBlocks, false)),
        Checking.ON ? given.blocks().alltoall(sendBlocks, recvBlocks) : BlockCheck.NONE);
  }

  public final R reduce(@Nullable Buf sendBuf, @Nullable Buf recvBuf, Op op, int root) {
    CollectiveArguments given = rooted(root);
    if (!given.takesPart()) {
      return launch(AlgorithmSelector.bcast(team(), Regions.EMPTY, root));
    }
    if (!given.isRoot()) {
      Region operand = given.source(sendBuf);
      return launch(
          AlgorithmSelector.reduce(team(), operand, Regions.EMPTY, given.bind(op, sendBuf), root),
          Checking.ON ? given.blocks().reduce(sendBuf, recvBuf) : BlockCheck.NONE);
    }
    Region result = given.target(recvBuf);
    Region operand = team().isInter() ? Regions.EMPTY : given.operand(sendBuf, recvBuf);
    return launch(
        AlgorithmSelector.reduce(team(), operand, result, given.bind(op, recvBuf), root),
        Checking.ON ? given.blocks().reduce(sendBuf, recvBuf) : BlockCheck.NONE);
  }

  public R allreduce(Buf sendBuf, Buf recvBuf, Op op) {
    CollectiveArguments given = rootless();
    return launch(
        AlgorithmSelector.allreduce(
            team(),
            given.operand(sendBuf, recvBuf),
            given.target(recvBuf),
            given.bind(op, recvBuf)),
        Checking.ON
            ? given.blocks().allreduce(sendBuf, recvBuf, recvBuf.region())
            : BlockCheck.NONE);
  }

  /** In place, {@code recvBuf} holds the whole input, and the result goes to its start. */
  public final R reduceScatterBlock(Buf sendBuf, Buf recvBuf, Op op) {
    Buf whole = sendBuf == Buf.IN_PLACE ? recvBuf : sendBuf;
    rootless().checkDivides(whole, team().localSize());
    return reduceScatter(sendBuf, recvBuf, Blocks.evenly(whole), op);
  }

  /** Rank i gets {@code counts[i]} items of the result. In place as {@link #reduceScatterBlock}. */
  public final R reduceScatter(Buf sendBuf, Buf recvBuf, int[] counts, Op op) {
    return reduceScatter(
        sendBuf, recvBuf, Blocks.of(sendBuf == Buf.IN_PLACE ? recvBuf : sendBuf, counts), op);
  }

  private R reduceScatter(Buf sendBuf, Buf recvBuf, Blocks cut, Op op) {
    CollectiveArguments given = rootless();
    given.checkSameElements(sendBuf, recvBuf);
    Buf whole = given.isInPlace(sendBuf) ? recvBuf : sendBuf;
    Buf[] blocks = cut.cutFor(state(), team().localSize());
    Region[] operands = Blocks.regionsOf(blocks);
    Region result = given.start(recvBuf, operands[team().localRank()].bytes());
    return launch(
        AlgorithmSelector.reduceScatter(team(), operands, result, given.bind(op, whole)),
        Checking.ON ? given.blocks().reduceScatter(sendBuf, blocks, result) : BlockCheck.NONE);
  }

  /** Rank i gets the reduction over ranks 0 to i. */
  public final R scan(Buf sendBuf, Buf recvBuf, Op op) {
    CollectiveArguments given = rootless().withinOneGroup();
    return launch(
        AlgorithmSelector.scan(
            given.operand(sendBuf, recvBuf), given.target(recvBuf), given.bind(op, recvBuf), true),
        Checking.ON
            ? given.blocks().allreduce(sendBuf, recvBuf, recvBuf.region())
            : BlockCheck.NONE);
  }

  /** Rank i gets the reduction over ranks 0 to i - 1; rank 0 gets nothing. */
  public final R exscan(Buf sendBuf, @Nullable Buf recvBuf, Op op) {
    CollectiveArguments given = rootless().withinOneGroup();
    boolean noResult = team().self() == 0 && sendBuf != Buf.IN_PLACE;
    Region operand = noResult ? given.source(sendBuf) : given.operand(sendBuf, recvBuf);
    Region result = noResult ? Regions.EMPTY : given.target(recvBuf);
    Reduction reduction = given.bind(op, noResult ? sendBuf : recvBuf);
    return launch(
        AlgorithmSelector.scan(operand, result, reduction, false),
        Checking.ON ? given.blocks().allreduce(sendBuf, recvBuf, result) : BlockCheck.NONE);
  }

  private CollectiveArguments rooted(int root) {
    return CollectiveArguments.rooted(state(), team(), root);
  }

  final CollectiveArguments rootless() {
    return CollectiveArguments.rootless(state(), team());
  }
}
