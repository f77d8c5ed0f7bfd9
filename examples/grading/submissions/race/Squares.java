import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;

/** Works only if the last rank's square is not the first to arrive. */
public class Squares {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int n = world.bcast(world.rank() == 0 ? Integer.parseInt(args[0]) : 0, 0);
          int[] square = {(n + world.rank()) * (n + world.rank())};
          if (world.rank() > 0) {
            world.send(Buf.of(square), 0, 0);
            return;
          }
          int sum = square[0];
          int last = world.size() - 1;
          for (int rank = 1; rank <= last; rank++) {
            world.recv(Buf.of(square), rank == last ? last : Mpi.ANY_SOURCE, 0);
            sum += square[0];
          }
          System.out.println(sum);
        });
  }
}
