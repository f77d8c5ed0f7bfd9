import dev.huddlempi.Mpi;

/** One rank leaves while the others still count on it. */
public class EarlyExit {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          if (world.rank() == 2) {
            System.exit(0);
          }
          world.barrier();
        });
  }
}
