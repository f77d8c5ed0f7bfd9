package mpi;

import dev.huddlempi.CartComm;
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
        MpjErrors.get(() -> CartComm.dimsCreate(nnodes, MpjErrors.given(dims, "the dimensions")));
    System.arraycopy(chosen, 0, dims, 0, dims.length);
  }

  public CartParms Get() throws MPIException {
    return new CartParms(cart.dims(), cart.periodic(), cart.coords());
  }

  public int Rank(int[] coords) throws MPIException {
    return MpjErrors.get(
        () -> cart.rankAt(MpjErrors.first(cart.dims().length, coords, "coordinates")));
  }

  public int[] Coords(int rank) throws MPIException {
    return MpjErrors.get(() -> cart.coords(rank));
  }

  /** Past an open edge a peer is {@link MPI#PROC_NULL}. */
  public ShiftParms Shift(int direction, int disp) throws MPIException {
    CartComm.Shift peers = MpjErrors.get(() -> cart.shift(direction, disp));
    return new ShiftParms(
        MpjConstants.rankFromApi(peers.source()), MpjConstants.rankFromApi(peers.destination()));
  }

  public Cartcomm Sub(boolean[] remain_dims) throws MPIException {
    return MpjErrors.get(() -> new Cartcomm(cart.sub(flags(cart.dims().length, remain_dims))));
  }

  /** Drops the flags past the last dimension; too few are left for the API to refuse. */
  static boolean[] flags(int dimensions, boolean[] given) {
    return Arrays.copyOf(given, Math.min(dimensions, MpjErrors.given(given, "the flags").length));
  }

  public int Map(int[] dims, boolean[] periods) throws MPIException {
    long nodes = 1;
    for (int length : MpjErrors.given(dims, "the dimensions")) {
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
