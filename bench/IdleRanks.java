import java.nio.IntBuffer;
import java.util.Arrays;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;

/**
 * Times a ping-pong between ranks 0 and 1 while all other ranks wait in a barrier. Prints the
 * microseconds per message for each kind of receive: the median of many short batches, since the
 * first ones run while the JIT compiles.
 */
public final class IdleRanks {
  private static final int BATCHES = 101;
  private static final int LAPS = 20_000;

  private enum Receive {
    NAMED,
    ANY_SOURCE,
    NONBLOCKING
  }

  public static void main(String[] args) throws MPIException {
    MPI.Init(args);
    Intracomm world = MPI.COMM_WORLD;
    int rank = world.getRank();
    world.barrier();
    for (Receive kind : Receive.values()) {
      double[] times = new double[BATCHES];
      for (int batch = 0; rank < 2 && batch < BATCHES; batch++) {
        times[batch] = batch(world, rank, kind);
      }
      Arrays.sort(times);
      if (rank == 0) {
        System.out.printf("%s\t%.3f%n", kind, times[BATCHES / 2]);
      }
    }
    world.barrier();
    MPI.Finalize();
  }

  private static double batch(Intracomm world, int rank, Receive kind) throws MPIException {
    IntBuffer word = MPI.newIntBuffer(1);
    int source = kind == Receive.ANY_SOURCE ? MPI.ANY_SOURCE : 1 - rank;
    double start = MPI.wtime();
    for (int lap = 0; lap < LAPS; lap++) {
      if (rank == 0) {
        world.send(word, 1, MPI.INT, 1, 0);
      }
      if (kind == Receive.NONBLOCKING) {
        world.iRecv(word, 1, MPI.INT, source, 0).waitFor();
      } else {
        world.recv(word, 1, MPI.INT, source, 0);
      }
      if (rank == 1) {
        world.send(word, 1, MPI.INT, 0, 0);
      }
    }
    return (MPI.wtime() - start) * 1e6 / (2 * LAPS);
  }
}
