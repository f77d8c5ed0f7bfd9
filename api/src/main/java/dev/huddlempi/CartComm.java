package dev.huddlempi;

import dev.huddlempi.collectives.message.Neighborhood;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.Grid;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.Arrays;
import java.util.OptionalInt;

/** A communicator whose ranks form a grid, row by row. */
public final class CartComm extends TopologyComm {
  private final Grid grid;

  /** The peers of a shift. Past an open edge a peer is {@link Mpi#PROC_NULL}. */
  public record Shift(int source, int destination) {}

  CartComm(CommunicatorState state, Grid grid) {
    super(state);
    this.grid = grid;
  }

  /**
   * Dimensions for a number of ranks, as close to each other as can be, largest first. Entries of
   * {@code fixed} that are not 0 are kept.
   */
  public static int[] dimsCreate(int ranks, int... fixed) {
    int rest = ranks;
    int free = 0;
    for (int length : fixed) {
      ErrorKind.DIMS.checkNotNegative("a dimension", length);
      free += length == 0 ? 1 : 0;
      rest = length == 0 ? rest : rest % length == 0 ? rest / length : 0;
    }
    int[] factors = rest < 1 ? null : Grid.factor(rest, free, rest);
    if (factors == null) {
      throw ErrorKind.DIMS.error(
          "cannot make a grid of %s ranks with the dimensions %s."
              .formatted(ranks, Arrays.toString(fixed)));
    }
    int[] dims = fixed.clone();
    int used = 0;
    for (int axis = 0; axis < dims.length; axis++) {
      dims[axis] = dims[axis] == 0 ? factors[used++] : dims[axis];
    }
    return dims;
  }

  public int[] dims() {
    return grid.dims.clone();
  }

  public boolean[] periodic() {
    return grid.periodic.clone();
  }

  /** This rank's coordinates. */
  public int[] coords() {
    return grid.coordinates(rank());
  }

  public int[] coords(int rank) {
    state.checkInRange(ErrorKind.RANK, "rank", rank, size());
    return grid.coordinates(rank);
  }

  /** Coordinates wrap around in periodic dimensions. */
  public int rankAt(int... coords) {
    ErrorKind.checkSameLength("coordinates", coords.length, "dimensions", grid.dims.length);
    int rank = grid.rankAt(Arrays.stream(coords).asLongStream().toArray());
    if (rank == Mpi.PROC_NULL) {
      throw state.error(
          ErrorKind.ARG,
          "was given the coordinates %s, outside the grid of %s."
              .formatted(Arrays.toString(coords), Arrays.toString(grid.dims)));
    }
    return rank;
  }

  /** Whom this rank receives from and sends to when all data moves a distance along a dimension. */
  public Shift shift(int dimension, int distance) {
    state.checkInRange(ErrorKind.DIMS, "dimension", dimension, grid.dims.length);
    return new Shift(
        grid.neighbor(rank(), dimension, -(long) distance),
        grid.neighbor(rank(), dimension, distance));
  }

  /** This rank's share of {@code items} that are shared out along a dimension. */
  public Block block(int dimension, int items) {
    state.checkInRange(ErrorKind.DIMS, "dimension", dimension, grid.dims.length);
    return Block.of(items, grid.dims[dimension], coords()[dimension]);
  }

  /**
   * Collective: fills the halo of this rank's tile, corners included, from the cells of its
   * neighbours. Past an open edge of the grid the halo is left alone, except that its ends continue
   * the halos of the tiles on either side.
   *
   * @param tile the cells with their halo; the last dimension varies fastest
   * @param width how many cells the halo has on each side
   * @param lengths the tile's length in each dimension of the grid, with the halo
   */
  public void exchangeHalo(Buf tile, int width, int... lengths) {
    HaloExchange.run(this, tile, width, lengths);
  }

  /** The same on a grid of two dimensions, for a halo of one cell. */
  public void exchangeHalo(double[][] tile) {
    exchangeHalo(Buf.of(tile), 1, tile.length, tile.length == 0 ? 0 : tile[0].length);
  }

  /** Collective: cuts the grid into grids of the dimensions to keep. */
  public CartComm sub(boolean... keep) {
    ErrorKind.checkSameLength("flags", keep.length, "dimensions", grid.dims.length);
    int[] coords = coords();
    int color =
        grid.select(keep, false)
            .rankAt(
                Arrays.stream(Grid.axes(keep, false)).mapToLong(axis -> coords[axis]).toArray());
    Grid kept = grid.select(keep, true);
    return split(OptionalInt.of(color), 0, created -> new CartComm(created, kept)).orElseThrow();
  }

  @Override
  public CartComm dup() {
    return duplicate(copy -> new CartComm(copy, grid));
  }

  @Override
  public Pending<CartComm> idup() {
    return startDuplicate(copy -> new CartComm(copy, grid));
  }

  @Override
  Neighborhood makeNeighborhood() {
    int[] neighbors = new int[2 * grid.dims.length];
    Arrays.setAll(neighbors, edge -> grid.neighbor(rank(), edge / 2, edge % 2 == 0 ? -1 : 1));
    return new Neighborhood(neighbors, neighbors, true);
  }
}
