package programs;

import mpi.MPI;

/** Fails in the way that the argument names, while the other ranks wait for rank 1. */
final class Failing {
  private Failing() {}

  public static void main(String[] args) {
    String way = MPI.Init(args)[0];
    if (way.equals("abort") && MPI.COMM_WORLD.Rank() == 1) {
      MPI.COMM_WORLD.Abort(42);
    }
    if (way.equals("deadlock")) {
      MPI.COMM_WORLD.Ssend(new int[1], 0, 1, MPI.INT, 1, 0);
    }
    MPI.COMM_WORLD.Bcast(new Object[] {new Object()}, 0, 1, MPI.OBJECT, 1);
    MPI.Finalize();
  }
}
