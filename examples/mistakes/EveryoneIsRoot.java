import dev.huddlempi.Mpi;

/** Each rank names itself as the root. */
public class EveryoneIsRoot {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          world.bcast(42, world.rank());
        });
  }
}
