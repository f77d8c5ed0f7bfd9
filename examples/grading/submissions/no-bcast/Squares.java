import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/** Prints the right sum, but sends the number to one rank after another. */
public class Squares {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int[] n = new int[1];
          if (world.rank() == 0) {
            n[0] = Integer.parseInt(args[0]);
            for (int rank = 1; rank < world.size(); rank++) {
              world.send(Buf.of(n), rank, 0);
            }
          } else {
            world.recv(Buf.of(n), 0, 0);
          }
          int square = (n[0] + world.rank()) * (n[0] + world.rank());
          world.reduce(square, Op.SUM, 0).ifPresent(System.out::println);
        });
  }
}
