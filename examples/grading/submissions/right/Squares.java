import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/** A right answer. */
public class Squares {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int n = world.bcast(world.rank() == 0 ? Integer.parseInt(args[0]) : 0, 0);
          int square = (n + world.rank()) * (n + world.rank());
          world.reduce(square, Op.SUM, 0).ifPresent(System.out::println);
        });
  }
}
