import dev.huddlempi.Mpi;

/** One rank exits while the others wait for it in a barrier. */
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
