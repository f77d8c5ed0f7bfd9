import dev.huddlempi.CartComm;
import dev.huddlempi.Mpi;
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
    int rows = grid.block(0, CELLS).length();
    int columns = grid.block(1, CELLS).length();
    double[][] tile = new double[rows + 2][columns + 2];
    double[][] next = new double[rows + 2][columns + 2];
    if (grid.coords()[0] == 0) {
      Arrays.fill(tile[0], HOT);
    }

    for (int step = 0; step < STEPS; step++) {
      // Beyond the plate's edge there is no neighbour, so that side of the halo keeps its
      // temperature.
      grid.exchangeHalo(tile);
      for (int y = 1; y <= rows; y++) {
        for (int x = 1; x <= columns; x++) {
          next[y][x] = (tile[y - 1][x] + tile[y + 1][x] + tile[y][x - 1] + tile[y][x + 1]) / 4;
        }
      }
      for (int y = 1; y <= rows; y++) {
        System.arraycopy(next[y], 1, tile[y], 1, columns);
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
}
