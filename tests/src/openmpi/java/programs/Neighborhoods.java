package programs;

import java.nio.IntBuffer;
import mpi.CartComm;
import mpi.GraphComm;
import mpi.MPI;
import mpi.MPIException;

/** The collectives between neighbours. */
final class Neighborhoods extends TwoForms {

  Neighborhoods(boolean nonblocking) throws MPIException {
    super(nonblocking);
  }

  @Override
  void check() throws MPIException {
    ringsExchangeBothWays();
    degreesMayDifferAndBeZero();
  }

  private void ringsExchangeBothWays() throws MPIException {
    CartComm ring = world.createCart(new int[] {size}, new boolean[] {true}, false);
    IntBuffer out = ints(rank, 100 + rank);
    IntBuffer in = ints(blank(2));
    int[] ones = {1, 1};
    int[] swapped = {1, 0};
    either(
        () -> ring.neighborAllGather(out, 1, INT, in, 1, INT),
        () -> ring.iNeighborAllGather(out, 1, INT, in, 1, INT));
    assertHolds(in, left, right);
    either(
        () -> ring.neighborAllToAll(out, 1, INT, in, 1, INT),
        () -> ring.iNeighborAllToAll(out, 1, INT, in, 1, INT));
    assertHolds(in, 100 + left, right);
    either(
        () -> ring.neighborAllGatherv(out, 1, INT, in, ones, swapped, INT),
        () -> ring.iNeighborAllGatherv(out, 1, INT, in, ones, swapped, INT));
    assertHolds(in, right, left);
    either(
        () -> ring.neighborAllToAllv(out, ones, swapped, INT, in, ones, swapped, INT),
        () -> ring.iNeighborAllToAllv(out, ones, swapped, INT, in, ones, swapped, INT));
    assertHolds(in, 100 + right, left);
  }

  private void degreesMayDifferAndBeZero() throws MPIException {
    int[] sources = rank == 0 ? table(size, peer -> peer) : new int[0];
    GraphComm star = world.createDistGraphAdjacent(sources, new int[] {0}, MPI.INFO_NULL, false);
    IntBuffer in = ints(blank(sources.length));
    either(
        () -> star.neighborAllToAll(ints(rank), 1, INT, in, 1, INT),
        () -> star.iNeighborAllToAll(ints(rank), 1, INT, in, 1, INT));
    assertHolds(in, sources);
    assertError(MPI.ERR_TOPOLOGY, () -> world.neighborAllGather(in, 0, INT, in, 0, INT));
  }
}
