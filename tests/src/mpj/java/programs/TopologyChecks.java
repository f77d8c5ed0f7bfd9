package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.RANK;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import mpi.CartParms;
import mpi.Cartcomm;
import mpi.GraphParms;
import mpi.Graphcomm;
import mpi.MPI;
import mpi.ShiftParms;

final class TopologyChecks {
  private TopologyChecks() {}

  static void run() {
    assertThat(dimensions(7, 0, 0)).containsExactly(7, 1);
    assertThat(dimensions(24, 0, 2, 0)).containsExactly(4, 2, 3);
    refuses(() -> dimensions(7, 0, 2), "Dims_create", "7 ranks");
    refuses(() -> WORLD.Create_cart(ints(SIZE + 1), new boolean[1], true), "has " + SIZE);
    refuses(() -> WORLD.Create_graph(ints(2), ints(0), true), "index[0]", "0 to 1");
    grid();
    graph();
  }

  private static int[] dimensions(int ranks, int... dims) {
    Cartcomm.Dims_create(ranks, dims);
    return dims;
  }

  private static void grid() {
    int columns = Math.min(2, SIZE);
    int rows = SIZE / columns;
    Cartcomm made = WORLD.Create_cart(ints(rows, columns), new boolean[] {false, true}, true);
    if (RANK >= rows * columns) {
      assertThat(made).isNull();
      return;
    }
    Cartcomm cart = (Cartcomm) made.clone();
    int row = RANK / columns;
    int column = RANK % columns;
    CartParms parms = cart.Get();
    assertThat(cart.Topo_test()).isEqualTo(MPI.CART);
    assertThat(parms.dims).containsExactly(rows, columns);
    assertThat(parms.periods).containsExactly(false, true);
    assertThat(parms.coords).containsExactly(row, column).isEqualTo(cart.Coords(RANK));
    assertThat(cart.Rank(ints(row, column - columns, 99))).isEqualTo(RANK);

    ShiftParms down = cart.Shift(0, 1);
    assertThat(ints(down.rank_source, down.rank_dest))
        .containsExactly(
            row == 0 ? MPI.PROC_NULL : RANK - columns,
            row == rows - 1 ? MPI.PROC_NULL : RANK + columns);
    int[] above = {-1};
    cart.Sendrecv(
        ints(RANK), 0, 1, MPI.INT, down.rank_dest, 0, above, 0, 1, MPI.INT, down.rank_source, 0);
    assertThat(above).containsExactly(row == 0 ? -1 : RANK - columns);
    assertThat(cart.Shift(1, -1).rank_dest).isEqualTo(row * columns + (column + 1) % columns);

    Cartcomm line = cart.Sub(new boolean[] {true, false});
    assertThat(ints(line.Size(), line.Rank())).containsExactly(rows, row);
    assertThat(cart.Map(ints(1, 1), new boolean[2])).isEqualTo(RANK == 0 ? 0 : MPI.UNDEFINED);
  }

  /** A star around rank 0, without the last rank if there are several. */
  private static void graph() {
    int nodes = Math.max(1, SIZE - 1);
    int[] index = ints(nodes, node -> nodes - 1 + node);
    int[] edges = ints(2 * (nodes - 1), edge -> edge < nodes - 1 ? edge + 1 : 0);
    Graphcomm made = WORLD.Create_graph(index, edges, false);
    if (RANK >= nodes) {
      assertThat(made).isNull();
      return;
    }
    Graphcomm graph = (Graphcomm) made.clone();
    GraphParms parms = graph.Get();
    assertThat(graph.Topo_test()).isEqualTo(MPI.GRAPH);
    assertThat(parms.index).isEqualTo(index);
    assertThat(parms.edges).isEqualTo(edges);
    assertThat(graph.Neighbours(RANK)).isEqualTo(RANK == 0 ? ints(nodes - 1, i -> i + 1) : ints(0));
    assertThat(graph.Map(ints(0), ints())).isEqualTo(RANK == 0 ? 0 : MPI.UNDEFINED);
  }
}
