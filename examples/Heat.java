import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.CartComm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Plan;
import java.math.BigDecimal;
import java.util.Arrays;

/**
 * Heat spreads through a square plate from its top edge, which is held at 100 degrees; the other
 * edges are held at 0. Each rank owns a tile of the plate, framed by a halo of its neighbours'
 * cells. The result is the same, bit for bit, at any number of ranks.
 */
public class Heat {
  private static final int CELLS = 120;
  private static final int STEPS = 500;
  private static final double HOT = 100;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int[] dims = CartComm.dimsCreate(world.size(), 0, 0);
          try (CartComm grid = world.createCart(dims, new boolean[2]).orElseThrow()) {
            simulate(grid);
          }
        });
  }

  private static void simulate(CartComm grid) {
    int rows = share(grid, 0);
    int columns = share(grid, 1);
    double[][] tile = new double[rows + 2][columns + 2];
    double[][] next = new double[rows + 2][columns + 2];
    if (grid.coords()[0] == 0) {
      Arrays.fill(tile[0], HOT);
    }

    // A grid lists its neighbours as above, below, left, right. Beyond the plate's edge there is no
    // neighbour, so that side of the halo keeps its temperature.
    Blocks edges = Blocks.of(row(tile, 1), row(tile, rows), column(tile, 1), column(tile, columns));
    Blocks halo =
        Blocks.of(row(tile, 0), row(tile, rows + 1), column(tile, 0), column(tile, columns + 1));
    try (Plan exchange = grid.neighbors().persistent().alltoallv(edges, halo)) {
      for (int step = 0; step < STEPS; step++) {
        exchange.start().await();
        for (int y = 1; y <= rows; y++) {
          for (int x = 1; x <= columns; x++) {
            next[y][x] = (tile[y - 1][x] + tile[y + 1][x] + tile[y][x - 1] + tile[y][x + 1]) / 4;
          }
        }
        for (int y = 1; y <= rows; y++) {
          System.arraycopy(next[y], 1, tile[y], 1, columns);
        }
      }
    }

    // A sum of doubles is rounded, so it would depend on how the plate is cut into tiles. A sum of
    // BigDecimals is exact.
    BigDecimal heat = BigDecimal.ZERO;
    for (int y = 1; y <= rows; y++) {
      for (int x = 1; x <= columns; x++) {
        heat = heat.add(new BigDecimal(tile[y][x]));
      }
    }
    double mean = grid.objects().allreduce(heat, BigDecimal::add).doubleValue() / (CELLS * CELLS);
    if (grid.rank() == 0) {
      System.out.println("mean temperature after " + STEPS + " steps = " + mean);
    }
  }

  /** Returns how many of the plate's cells this rank has along an axis. */
  private static int share(CartComm grid, int axis) {
    int parts = grid.dims()[axis];
    return CELLS / parts + (grid.coords()[axis] < CELLS % parts ? 1 : 0);
  }

  private static Buf row(double[][] tile, int y) {
    return Buf.of(tile[y]).slice(1, tile[y].length - 2);
  }

  private static Buf column(double[][] tile, int x) {
    int width = tile[0].length;
    return Buf.of(tile).from(width + x).strided(tile.length - 2, 1, width);
  }
}
