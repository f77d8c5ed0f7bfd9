import dev.huddlempi.Mpi;

/** Only the root calls the broadcast. */
public class LoneBroadcast {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          if (world.rank() == 0) {
            world.bcast(42, 0);
          }
        });
  }
}
