import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;

/** The sender and the receiver use different tags. */
public class WrongTag {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          if (world.rank() == 0) {
            world.send(Buf.of(new int[1]), 1, 8);
          } else {
            world.recv(Buf.of(new int[1]), 0, 7);
          }
        });
  }
}
