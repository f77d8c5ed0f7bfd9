package programs;

import mpi.MPI;

/** Rank 1 fails in the way that the argument names, while the others wait for it. */
final class Failing {
  private Failing() {}

  public static void main(String[] args) {
    String way = MPI.Init(args)[0];
    if (way.equals("abort") && MPI.COMM_WORLD.Rank() == 1) {
      MPI.COMM_WORLD.Abort(42);
    }
    MPI.COMM_WORLD.Bcast(new Object[] {new Object()}, 0, 1, MPI.OBJECT, 1);
    MPI.Finalize();
  }
}
