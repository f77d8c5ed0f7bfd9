import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;

/** The receiver has less room than the message needs. */
public class ShortBuffer {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          if (world.rank() == 0) {
            world.send(Buf.of(new double[128]), 1, 0);
          } else {
            world.recv(Buf.of(new double[100]), 0, 0);
          }
        });
  }
}
