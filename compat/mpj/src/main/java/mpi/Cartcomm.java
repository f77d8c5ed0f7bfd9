package mpi;

import dev.huddlempi.CartComm;
import dev.huddlempi.dialect.Extensions;
import java.util.Arrays;

/** A communicator whose ranks form a grid, row by row. */
public class Cartcomm extends Intracomm {
  private final CartComm cart;

  Cartcomm(CartComm cart) {
    super(cart);
    this.cart = cart;
  }

  /** Fills in the entries of {@code dims} that are 0, largest first. */
  public static void Dims_create(int nnodes, int[] dims) throws MPIException {
    int[] chosen =
        MpjErrors.get(() -> CartComm.dimsCreate(nnodes, MpjErrors.nonNull(dims, "the dimensions")));
    System.arraycopy(chosen, 0, dims, 0, dims.length);
  }

  public CartParms Get() throws MPIException {
    return new CartParms(cart.dims(), cart.periodic(), cart.coords());
  }

  /** As in MPJ Express, a coordinate wraps around even in a dimension that is not periodic. */
  public int Rank(int[] coords) throws MPIException {
    int[] dims = cart.dims();
    boolean[] periodic = cart.periodic();
    int[] place = MpjErrors.first(dims.length, coords, "coordinates");
    for (int i = 0; i < dims.length; i++) {
      if (!periodic[i] && (place[i] < 0 || place[i] >= dims[i])) {
        Extensions.tolerate(
            "was given coordinate %s in dimension %s, which is not periodic; the valid range is 0 to %s.",
            place[i], i, dims[i] - 1);
        place[i] = Math.floorMod(place[i], dims[i]);
      }
    }
    return MpjErrors.get(() -> cart.rankAt(place));
  }

  /**
   * As in MPJ Express, a rank outside the grid gets coordinates outside the grid. Existing programs
   * ask for those of a neighbour that does not exist.
   */
  public int[] Coords(int rank) throws MPIException {
    int ranks = Size();
    if (rank < 0 || rank >= ranks) {
      Extensions.tolerate("was given rank %s; the valid range is 0 to %s.", rank, ranks - 1);
    }
    int[] dims = cart.dims();
    int[] place = new int[dims.length];
    int rest = rank;
    for (int i = dims.length - 1; i >= 0; i--) {
      place[i] = i == 0 ? rest : rest % dims[i];
      rest /= dims[i];
    }
    return place;
  }

  /** Beyond an edge that is not periodic, the source or destination is {@link MPI#PROC_NULL}. */
  public ShiftParms Shift(int direction, int disp) throws MPIException {
    CartComm.Shift peers = MpjErrors.get(() -> cart.shift(direction, disp));
    return new ShiftParms(
        MpjConstants.rankFromApi(peers.source()), MpjConstants.rankFromApi(peers.destination()));
  }

  public Cartcomm Sub(boolean[] remain_dims) throws MPIException {
    return MpjErrors.get(() -> new Cartcomm(cart.sub(flags(cart.dims().length, remain_dims))));
  }

  /** One flag for each dimension: spare ones are dropped, and missing ones are false. */
  static boolean[] flags(int dimensions, boolean[] given) {
    if (MpjErrors.nonNull(given, "the flags").length < dimensions) {
      Extensions.tolerate("needs %s flags, but was given %s.", dimensions, given.length);
    }
    return Arrays.copyOf(given, dimensions);
  }

  public int Map(int[] dims, boolean[] periods) throws MPIException {
    long nodes = 1;
    for (int length : MpjErrors.nonNull(dims, "the dimensions")) {
      nodes = Math.min(Integer.MAX_VALUE, nodes * Math.max(0, length));
    }
    return rankAmongFirst((int) nodes);
  }

  @Override
  public int Topo_test() throws MPIException {
    return MPI.CART;
  }

  @Override
  public Object clone() throws MPIException {
    return MpjErrors.get(() -> new Cartcomm(cart.dup()));
  }
}
