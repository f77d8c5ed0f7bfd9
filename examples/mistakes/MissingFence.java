import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Window;

/** Only the rank that accesses a window calls the fence. */
public class MissingFence {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          Window window = Window.allocate(world, 1, Datatype.INT);
          if (world.rank() == 0) {
            window.fence();
          }
        });
  }
}
