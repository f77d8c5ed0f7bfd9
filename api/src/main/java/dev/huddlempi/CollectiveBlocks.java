package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.check.BlockCheck.Block;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.transport.memory.Region;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Describes a rank's part in a collective for {@code --check}. It looks only at the arguments that
 * this rank uses, which {@link CollectiveArguments} has accepted.
 */
record CollectiveBlocks(CommunicatorState comm, Team team, int root) {
  BlockCheck bcast(@Nullable Buf buf) {
    return team.isRoot(root)
        ? BlockCheck.ofBlocks(forAll(buf), List.of(), false)
        : BlockCheck.ofBlocks(List.of(), forRoot(buf), false);
  }

  BlockCheck gather(@Nullable Buf mine, @Nullable Blocks all) {
    return team.isRoot(root)
        ? receiving(forRoot(mine), requireNonNull(all))
        : BlockCheck.ofBlocks(forRoot(mine), List.of(), false);
  }

  BlockCheck scatter(@Nullable Blocks all, @Nullable Buf mine) {
    return BlockCheck.ofBlocks(
        team.isRoot(root) ? cut(requireNonNull(all)) : List.of(), forRoot(mine), false);
  }

  BlockCheck allgather(Buf mine, Blocks all) {
    return mine == Buf.IN_PLACE
        ? BlockCheck.inPlace(forAll(all.cutFor(comm, team.size())[team.self()]), cut(all))
        : receiving(forAll(mine), all);
  }

  BlockCheck alltoall(Blocks out, Blocks in) {
    return out == Blocks.IN_PLACE ? BlockCheck.inPlace(cut(in), cut(in)) : receiving(cut(out), in);
  }

  BlockCheck reduce(@Nullable Buf in, @Nullable Buf out) {
    if (!team.isRoot(root)) {
      return BlockCheck.ofBlocks(forRoot(in), List.of(), false);
    }
    return new BlockCheck(
        List.of(), forAll(out), false, team.isInter() ? List.of() : memoryOf(in), memoryOf(out));
  }

  /** A reduction to which every rank gives an operand of the same type and count. */
  BlockCheck allreduce(Buf in, @Nullable Buf out, Region result) {
    List<Block> operands = forAll(in == Buf.IN_PLACE ? out : in);
    return new BlockCheck(operands, operands, false, memoryOf(in), List.of(result));
  }

  /** The two groups of an intercommunicator agree only on the whole vector, not on its blocks. */
  BlockCheck reduceScatter(Buf in, Buf[] blocks, Region result) {
    if (team.isInter()) {
      return new BlockCheck(
          List.of(), List.of(), false, List.of(Blocks.regionsOf(blocks)), List.of(result));
    }
    List<Region> operands = List.of(Blocks.regionsOf(blocks));
    return new BlockCheck(
        cut(Blocks.of(blocks)),
        forAll(blocks[team.self()]),
        false,
        in == Buf.IN_PLACE ? List.of() : operands,
        in == Buf.IN_PLACE ? operands : List.of(result));
  }

  /** {@code out} gives the block for each edge. A block past an open edge is not used. */
  BlockCheck neighbors(Neighborhood edges, IntFunction<Buf> out, Blocks in) {
    Buf[] rooms = in.cutFor(comm, edges.inDegree());
    return BlockCheck.ofBlocks(
        IntStream.range(0, edges.outDegree())
            .map(edges::edgeSentIn)
            .filter(edge -> edges.destinations()[edge] >= 0)
            .mapToObj(edge -> new Block(edges.destinations()[edge], out.apply(edge).typed()))
            .toList(),
        IntStream.range(0, rooms.length)
            .filter(edge -> edges.sources()[edge] >= 0)
            .mapToObj(edge -> new Block(edges.sources()[edge], rooms[edge].typed()))
            .toList(),
        in.isFitted());
  }

  private BlockCheck receiving(List<Block> sent, Blocks rooms) {
    return BlockCheck.ofBlocks(sent, cut(rooms), rooms.isFitted());
  }

  /** Empty for ROOT and PROC_NULL on an intercommunicator, and for a block that is in place. */
  private List<Block> forRoot(@Nullable Buf buf) {
    return root < 0 || buf == Buf.IN_PLACE
        ? List.of()
        : List.of(new Block(root, requireNonNull(buf).typed()));
  }

  private List<Block> forAll(@Nullable Buf buf) {
    TypedRegion data = requireNonNull(buf).typed();
    return IntStream.range(0, team.size()).mapToObj(peer -> new Block(peer, data)).toList();
  }

  private List<Block> cut(Blocks all) {
    Buf[] blocks = all.cutFor(comm, team.size());
    return IntStream.range(0, blocks.length)
        .mapToObj(peer -> new Block(peer, blocks[peer].typed()))
        .toList();
  }

  private static List<Region> memoryOf(@Nullable Buf buf) {
    return buf == Buf.IN_PLACE ? List.of() : List.of(requireNonNull(buf).region());
  }
}
