import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/** Forgets to square. */
public class Squares {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int n = world.bcast(world.rank() == 0 ? Integer.parseInt(args[0]) : 0, 0);
          world.reduce(n + world.rank(), Op.SUM, 0).ifPresent(System.out::println);
        });
  }
}
