package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import mpi.CartComm;
import mpi.CartParms;
import mpi.DistGraphNeighbors;
import mpi.GraphComm;
import mpi.GraphParms;
import mpi.MPI;
import mpi.MPIException;
import mpi.ShiftParms;

/** Grids and graphs, and what they tell about themselves. */
final class Topologies extends Chapter {
  Topologies() throws MPIException {}

  @Override
  void check() throws MPIException {
    dimensionsAreFilledIn();
    gridsTakeTheFirstRanks();
    graphsKeepTheirArrays();
    distributedGraphsKnowTheirEdges();
  }

  private void dimensionsAreFilledIn() throws MPIException {
    int[] dims = {0, 2, 0};
    CartComm.createDims(24, dims);
    assertThat(dims).containsExactly(4, 2, 3);
    assertError(MPI.ERR_DIMS, () -> CartComm.createDims(7, new int[] {2, 0}));
    assertThat(world.getTopology()).isEqualTo(MPI.UNDEFINED);
  }

  private void gridsTakeTheFirstRanks() throws MPIException {
    int columns = Math.min(2, size);
    int rows = size / columns;
    CartComm made = world.createCart(new int[] {rows, columns}, new boolean[] {true, false}, true);
    assertThat(made.isNull()).isEqualTo(rank >= rows * columns);
    if (made.isNull()) {
      return;
    }
    CartComm late = made.iDup();
    late.getRequest().waitFor();
    for (CartComm grid : List.of(made.dup(), made.clone(), made.dupWithInfo(MPI.INFO_NULL), late)) {
      assertGrid(grid, rows, columns);
    }
    CartComm row = made.sub(new boolean[] {false, true});
    assertThat(List.of(row.getSize(), row.getRank(), row.getTopo().getDimCount()))
        .containsExactly(columns, rank % columns, 1);
    assertThat(made.map(new int[] {1}, new boolean[1])).isEqualTo(rank == 0 ? 0 : MPI.UNDEFINED);
    assertError(MPI.ERR_TOPOLOGY, () -> made.map(new int[] {size, 2}, new boolean[2]));
  }

  private void assertGrid(CartComm grid, int rows, int columns) throws MPIException {
    int row = rank / columns;
    int column = rank % columns;
    assertThat(grid.getTopology()).isEqualTo(MPI.CART);
    CartParms topo = grid.getTopo();
    assertThat(List.of(topo.getDim(0), topo.getDim(1), topo.getCoord(0), topo.getCoord(1)))
        .containsExactly(rows, columns, row, column);
    assertThat(List.of(topo.getPeriod(0), topo.getPeriod(1))).containsExactly(true, false);
    assertThat(grid.getCoords(rank)).containsExactly(row, column);
    assertThat(grid.getRank(new int[] {row - rows, column})).isEqualTo(rank);
    ShiftParms shift = grid.shift(1, 1);
    assertThat(shift.getRankSource()).isEqualTo(column == 0 ? MPI.PROC_NULL : rank - 1);
    assertThat(shift.getRankDest()).isEqualTo(column == columns - 1 ? MPI.PROC_NULL : rank + 1);
  }

  private void graphsKeepTheirArrays() throws MPIException {
    int[] index = table(size, node -> 2 * node + 2);
    int[] edges = table(2 * size, edge -> (edge / 2 + edge % 2) % size);
    GraphComm graph = world.createGraph(index, edges, false).clone();
    assertThat(graph.getTopology()).isEqualTo(MPI.GRAPH);
    GraphParms dims = graph.getDims();
    assertThat(table(dims.getIndexCount(), dims::getIndex)).isEqualTo(index);
    assertThat(table(dims.getEdgeCount(), dims::getEdge)).isEqualTo(edges);
    assertThat(graph.getNeighbors(rank)).containsExactly(rank, right);
    assertThat(graph.map(new int[1], new int[0])).isEqualTo(rank == 0 ? 0 : MPI.UNDEFINED);
    assertThat(world.createGraph(new int[1], new int[0], false).isNull()).isEqualTo(rank > 0);
    assertError(MPI.ERR_TOPOLOGY, graph::getDistGraphNeighbors);
    assertError(MPI.ERR_ARG, () -> world.createGraph(new int[] {1}, new int[0], false));
  }

  private void distributedGraphsKnowTheirEdges() throws MPIException {
    int[] from = {left};
    int[] to = {right};
    int[] own = {rank};
    int[] one = {1};
    assertRing(world.createDistGraph(from, one, own, from, MPI.INFO_NULL, false).dup(), true);
    assertRing(
        world.createDistGraph(own, one, to, MPI.INFO_NULL, false).dupWithInfo(MPI.INFO_NULL),
        false);
    assertRing(world.createDistGraphAdjacent(from, to, MPI.INFO_NULL, false), false);
    GraphComm late =
        world.createDistGraphAdjacent(from, from, to, own, MPI.INFO_NULL, false).iDup();
    late.getRequest().waitFor();
    assertRing(late, true);
    assertError(MPI.ERR_TOPOLOGY, late::getDims);
  }

  /** An edge weighs as much as the rank that it starts at. */
  private void assertRing(GraphComm ring, boolean weighted) throws MPIException {
    assertThat(ring.getTopology()).isEqualTo(MPI.DIST_GRAPH);
    DistGraphNeighbors edges = ring.getDistGraphNeighbors();
    assertThat(table(edges.getInDegree(), edges::getSource)).containsExactly(left);
    assertThat(table(edges.getOutDegree(), edges::getDestination)).containsExactly(right);
    assertThat(edges.isWeighted()).isEqualTo(weighted);
    if (weighted) {
      assertThat(List.of(edges.getSourceWeight(0), edges.getDestinationWeight(0)))
          .containsExactly(left, rank);
    }
  }
}
