package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.CartComm;
import dev.huddlempi.Comm;
import dev.huddlempi.DistGraphComm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.GraphComm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Neighbors;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.TopologyComm;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Grids, graphs, and the collectives between neighbours. */
final class TopologyChecks {
  private static final int UNTOUCHED = -1;

  private TopologyChecks() {}

  @Check(minRanks = 7)
  static void aGridNumbersItsRanksRowByRow(Comm comm) {
    Optional<CartComm> made = comm.createCart(new int[] {2, 3}, new boolean[] {false, true});
    assertThat(made.isPresent()).isEqualTo(comm.rank() < 6);
    if (made.isEmpty()) {
      return;
    }
    CartComm grid = made.get().idup().get().dup();
    int rank = grid.rank();
    int row = rank / 3;
    int column = rank % 3;
    assertThat(grid.coords()).containsExactly(row, column);
    assertThat(grid.rankAt(1, -1)).isEqualTo(5);
    assertThat(grid.shift(0, 1))
        .isEqualTo(
            row == 0
                ? new CartComm.Shift(Mpi.PROC_NULL, rank + 3)
                : new CartComm.Shift(rank - 3, Mpi.PROC_NULL));
    assertThat(grid.shift(1, -4))
        .isEqualTo(new CartComm.Shift(3 * row + (column + 1) % 3, 3 * row + (column + 2) % 3));
    CartComm line = grid.sub(false, true);
    assertThat(line.periodic()).containsExactly(true);
    assertThat(line.allgather(rank)).isEqualTo(ints(3, i -> 3 * row + i));
    assertThat(grid.sub(true, false).allgather(rank)).containsExactly(column, column + 3);
    CartComm point = grid.sub(false, false);
    assertThat(point.size()).isEqualTo(1);
    assertThat(point.dims()).isEmpty();
    assertFails(ErrorClass.ARG, () -> grid.rankAt(2, 0), "[2, 0], outside the grid of [2, 3]");
    assertFails(ErrorClass.DIMS, () -> grid.shift(2, 1), "dimension 2; the valid range is 0 to 1");
  }

  @Check
  static void aTopologyLargerThanItsCommunicatorIsRefused(Comm comm) {
    int tooMany = comm.size() + 1;
    assertFails(
        ErrorClass.TOPOLOGY,
        () -> comm.createCart(new int[] {tooMany}, new boolean[1]),
        "describes " + tooMany + " ranks");
    assertFails(ErrorClass.TOPOLOGY, () -> comm.createGraph(new int[][] {{1}}), "neighbour 1");
  }

  /** In a periodic dimension of size 1 or 2, both neighbours are one rank. */
  @Check
  static void whatGoesUpInAGridArrivesFromBelow(Comm comm) {
    int[][] shapes = {{1}, {2}, {3}, {1, 1}, {2, 1}, {2, 2}, {1, 3, 2}};
    for (int[] dims : shapes) {
      for (int periods = 0; periods < 1 << dims.length; periods++) {
        boolean[] periodic = new boolean[dims.length];
        for (int axis = 0; axis < dims.length; axis++) {
          periodic[axis] = (periods >> axis & 1) == 1;
        }
        if (IntStream.of(dims).reduce(1, Math::multiplyExact) <= comm.size()) {
          comm.createCart(dims, periodic).ifPresent(TopologyChecks::exchangeInGrid);
        }
      }
    }
  }

  private static void exchangeInGrid(CartComm grid) {
    int edges = 2 * grid.dims().length;
    int[] sources = ints(edges, edge -> grid.shift(edge / 2, edge % 2 == 0 ? 1 : -1).source());
    exchange(grid, sources, edge -> edge ^ 1);
  }

  @Check
  static void aGraphServesItsNeighboursInTheirOrder(Comm comm) {
    int size = comm.size();
    int[][] star = new int[size][];
    Arrays.setAll(star, node -> node == 0 ? ints(size, i -> size - 1 - i) : new int[] {0});
    GraphComm graph = comm.createGraph(star).orElseThrow().dup();
    assertThat(graph.neighborsOf(0)).isEqualTo(star[0]);
    int[] sources = star[comm.rank()];
    exchange(graph, sources, edge -> sources[edge] == 0 ? size - 1 - comm.rank() : 0);
  }

  @Check
  static void aDistributedGraphMayHaveTwinEdgesAndLoneRanks(Comm comm) {
    int rank = comm.rank();
    int[] sources = rank == 0 ? new int[0] : new int[] {rank - 1, rank, rank - 1};
    int[] destinations =
        IntStream.of(rank + 1, rank + 1, rank).filter(to -> to > 0 && to < comm.size()).toArray();
    DistGraphComm graph =
        comm.createDistGraphAdjacent(
            DistGraphComm.Neighbor.of(sources), DistGraphComm.Neighbor.of(destinations));
    exchange(graph.dup(), sources, edge -> edge == 1 ? destinations.length - 1 : edge / 2);
  }

  @Check
  static void edgesGivenByAnyRankReachBothTheirEnds(Comm comm) {
    int size = comm.size();
    int from = next(comm);
    DistGraphComm ring =
        comm.createDistGraph(List.of(new DistGraphComm.Edge(from, (from + 1) % size, 10 + from)));
    assertThat(ring.sources())
        .containsExactly(new DistGraphComm.Neighbor(previous(comm), 10 + previous(comm)));
    assertThat(ring.destinations())
        .containsExactly(new DistGraphComm.Neighbor(next(comm), 10 + comm.rank()));
    exchange(ring, new int[] {previous(comm)}, edge -> 0);
  }

  /** Checks each neighbourhood collective, given which of its blocks each source sends here. */
  private static void exchange(TopologyComm comm, int[] sources, IntUnaryOperator blockOfSource) {
    int rank = comm.rank();
    int in = sources.length;
    int[] room = new int[in];
    Buf out = Buf.of(ints(comm.neighbors().outDegree(), edge -> 100 * rank + edge));
    int[] ranks = ints(in, edge -> sources[edge] < 0 ? UNTOUCHED : sources[edge]);
    int[] blocks =
        ints(
            in,
            edge ->
                sources[edge] < 0
                    ? UNTOUCHED
                    : 100 * sources[edge] + blockOfSource.applyAsInt(edge));
    Blocks backwards = Blocks.of(Buf.of(room), 1, ints(in, edge -> in - 1 - edge));
    int[] present = IntStream.of(blocks).filter(block -> block != UNTOUCHED).toArray();

    inEachForm(comm, on -> on.allgather(one(rank), Buf.of(room)), room, ranks);
    inEachForm(
        comm, on -> on.allgatherv(one(rank), backwards), room, ints(in, i -> ranks[in - 1 - i]));
    inEachForm(comm, on -> on.alltoall(out, Buf.of(room)), room, blocks);
    inEachForm(
        comm,
        on -> on.alltoallv(Blocks.of(out, 1), Blocks.fitted(Buf.of(room))),
        room,
        ints(in, i -> i < present.length ? present[i] : UNTOUCHED));
    comm.close();
  }

  private static void inEachForm(
      TopologyComm comm, Function<Neighbors<?>, ?> call, int[] room, int[] wanted) {
    Plan plan = (Plan) call.apply(comm.neighbors().persistent());
    for (Runnable form :
        List.<Runnable>of(
            () -> call.apply(comm.neighbors()),
            () -> ((Request) call.apply(comm.neighbors().nonblocking())).await(),
            () -> plan.start().await(),
            () -> plan.start().await())) {
      Arrays.fill(room, UNTOUCHED);
      form.run();
      assertThat(room).isEqualTo(wanted);
    }
  }
}
