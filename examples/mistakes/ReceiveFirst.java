import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;

/** Every rank of a ring receives before it sends, so none ever sends. */
public class ReceiveFirst {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int next = (world.rank() + 1) % world.size();
          int previous = (world.rank() + world.size() - 1) % world.size();
          world.recv(Buf.of(new int[1]), previous, 7);
          world.send(Buf.of(new int[1]), next, 7);
        });
  }
}
