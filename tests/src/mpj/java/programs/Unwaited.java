package programs;

import java.nio.ByteBuffer;
import mpi.MPI;

/** Both ranks send first, reuse the buffer and never wait, as MPJ Express allows. */
public final class Unwaited {
  private Unwaited() {}

  public static void main(String[] args) {
    MPI.Init(args);
    int other = 1 - MPI.COMM_WORLD.Rank();
    int[] value = {1};
    MPI.COMM_WORLD.Isend(value, 0, 1, MPI.INT, other, 0);
    value[0]++;
    MPI.COMM_WORLD.Isend(value, 0, 1, MPI.INT, other, 0);
    value[0]++;
    MPI.Buffer_attach(ByteBuffer.allocate(1024));
    MPI.COMM_WORLD.Bsend(value, 0, 1, MPI.INT, other, 0);
    MPI.COMM_WORLD.Bsend(new String[] {"three"}, 0, 1, MPI.OBJECT, other, 0);
    MPI.Buffer_detach();
    for (int i = 0; i < 3; i++) {
      MPI.COMM_WORLD.Recv(value, 0, 1, MPI.INT, other, 0);
      System.out.print(value[0] + " ");
    }
    String[] word = new String[1];
    MPI.COMM_WORLD.Recv(word, 0, 1, MPI.OBJECT, other, 0);
    System.out.println(word[0]);
    MPI.Finalize();
  }
}
