import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;

/** Both ranks send before they receive, which works only while the messages are small. */
public class SendFirst {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int other = 1 - world.rank();
          world.send(Buf.of(new double[1_000_000]), other, 0);
          world.recv(Buf.of(new double[1_000_000]), other, 0);
        });
  }
}
