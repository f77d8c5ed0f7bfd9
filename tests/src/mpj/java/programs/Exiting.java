package programs;

import mpi.MPI;

/** Rank 0 calls {@code System.exit(0)}, while the other rank does what the argument says. */
final class Exiting {
  private Exiting() {}

  public static void main(String[] args) throws InterruptedException {
    String other = MPI.Init(args)[0];
    MPI.COMM_WORLD.Barrier();
    if (MPI.COMM_WORLD.Rank() == 0) {
      System.exit(0);
    }
    switch (other) {
      case "waits" -> MPI.COMM_WORLD.Recv(new int[1], 0, 1, MPI.INT, 0, 0);
      case "sleeps" -> Thread.sleep(Long.MAX_VALUE);
      default -> throw new IllegalStateException(other);
    }
  }
}
