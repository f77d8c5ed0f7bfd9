package mpi;

import dev.huddlempi.ErrorClass;
import java.util.Optional;

/** A communicator whose ranks form a grid, row by row. */
public final class CartComm extends Intracomm {
  CartComm(Errhandler errhandler) {
    super(errhandler);
  }

  @Override
  public CartComm clone() {
    return (CartComm) super.clone();
  }

  @Override
  public CartComm dup() throws MPIException {
    return (CartComm) super.dup();
  }

  @Override
  public CartComm iDup() throws MPIException {
    return (CartComm) super.iDup();
  }

  @Override
  public CartComm dupWithInfo(Info info) throws MPIException {
    return (CartComm) super.dupWithInfo(info);
  }

  @Override
  CartComm blank() {
    return new CartComm(errhandler());
  }

  public CartParms getTopo() throws MPIException {
    return call(() -> new CartParms(grid().dims(), grid().periodic(), grid().coords()));
  }

  public int getRank(int[] coords) throws MPIException {
    return call(() -> grid().rankAt(ArrayArgs.first(grid().dims().length, coords, "coordinates")));
  }

  public int[] getCoords(int rank) throws MPIException {
    return call(() -> grid().coords(rank));
  }

  public ShiftParms shift(int direction, int disp) throws MPIException {
    return call(() -> new ShiftParms(grid().shift(direction, disp)));
  }

  public CartComm sub(boolean[] remainDims) throws MPIException {
    return make(
        blank(),
        () -> Optional.of(grid().sub(ArrayArgs.first(grid().dims().length, remainDims, "flags"))));
  }

  public int map(int[] dims, boolean[] periods) throws MPIException {
    long nodes = 1;
    for (int length : dims) {
      if (length < 1) {
        throw raise(
            Errors.of(
                ErrorClass.DIMS, "was given a dimension of " + length + "; it must be 1 or more."));
      }
      nodes = Math.min(Integer.MAX_VALUE, nodes * length);
    }
    return rankAmong(nodes);
  }

  /** Fills the zeros of {@code dims}. */
  public static void createDims(int nnodes, int[] dims) throws MPIException {
    int[] filled = Errors.call(() -> dev.huddlempi.CartComm.dimsCreate(nnodes, dims));
    System.arraycopy(filled, 0, dims, 0, dims.length);
  }

  private dev.huddlempi.CartComm grid() {
    return (dev.huddlempi.CartComm) api();
  }
}
