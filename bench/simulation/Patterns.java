import java.util.Locale;
import mpi.MPI;
import mpi.MPIException;

/** Prints the seconds that one pattern takes. patterns.c is the same program in C. */
public class Patterns {
  private static final int BYTES = 50_000;
  private static final int LARGE_BYTES = 1_000_000;
  private static int rank;
  private static int size;

  public static void main(String[] args) throws Exception {
    MPI.Init(args);
    rank = MPI.COMM_WORLD.getRank();
    size = MPI.COMM_WORLD.getSize();
    double start = MPI.wtime();
    switch (args[0]) {
      case "pingpong" -> pingPong(new byte[BYTES]);
      case "ring" -> ring(new byte[BYTES]);
      case "flat" -> flat(new byte[LARGE_BYTES]);
      case "tree" -> tree(new byte[LARGE_BYTES]);
      case "stencil" -> stencil(new byte[BYTES], new byte[BYTES]);
      default -> farm(new byte[BYTES]);
    }
    double[] seconds = {MPI.wtime() - start};
    Thread.sleep(10_000);
    MPI.COMM_WORLD.allReduce(seconds, 1, MPI.DOUBLE, MPI.MAX);
    if (rank == 0) {
      System.out.printf(Locale.ROOT, "%.9f%n", seconds[0]);
    }
    MPI.Finalize();
  }

  private static void send(byte[] data, int count, int to, int tag) throws MPIException {
    MPI.COMM_WORLD.send(data, count, MPI.BYTE, to, tag);
  }

  private static mpi.Status receive(byte[] data, int from) throws MPIException {
    return MPI.COMM_WORLD.recv(data, data.length, MPI.BYTE, from, MPI.ANY_TAG);
  }

  private static void pingPong(byte[] data) throws MPIException {
    for (int turn = 0; turn < 200 && rank < 2; turn++) {
      if (turn % 2 == rank) {
        send(data, data.length, 1 - rank, 0);
      } else {
        receive(data, 1 - rank);
      }
    }
  }

  private static void ring(byte[] data) throws MPIException {
    for (int lap = 0; lap < 20; lap++) {
      if (rank > 0) {
        receive(data, rank - 1);
      }
      send(data, data.length, (rank + 1) % size, 0);
      if (rank == 0) {
        receive(data, size - 1);
      }
    }
  }

  private static void flat(byte[] data) throws MPIException {
    for (int to = 1; to < size && rank == 0; to++) {
      send(data, data.length, to, 0);
    }
    if (rank > 0) {
      receive(data, 0);
    }
  }

  private static void tree(byte[] data) throws MPIException {
    for (int reached = 1; reached < size; reached *= 2) {
      if (rank < reached && rank + reached < size) {
        send(data, data.length, rank + reached, 0);
      } else if (rank >= reached && rank < 2 * reached) {
        receive(data, rank - reached);
      }
    }
  }

  private static void stencil(byte[] out, byte[] in) throws Exception {
    int right = (rank + 1) % size;
    int left = (rank + size - 1) % size;
    for (int step = 0; step < 50; step++) {
      MPI.COMM_WORLD.sendRecv(out, BYTES, MPI.BYTE, right, 0, in, BYTES, MPI.BYTE, left, 0);
      MPI.COMM_WORLD.sendRecv(out, BYTES, MPI.BYTE, left, 1, in, BYTES, MPI.BYTE, right, 1);
      Thread.sleep(1);
    }
  }

  /** A task's tag is its milliseconds of work, and 0 ends a worker. */
  private static void farm(byte[] data) throws Exception {
    for (int task = 0; rank == 0 && task < 200 + size - 1; task++) {
      int worker = receive(data, MPI.ANY_SOURCE).getSource();
      send(data, task < 200 ? BYTES : 0, worker, task < 200 ? 1 + task * 7 % 10 : 0);
    }
    for (int work = rank; work > 0; ) {
      send(data, 8, 0, 0);
      work = receive(data, 0).getTag();
      Thread.sleep(work);
    }
  }
}
