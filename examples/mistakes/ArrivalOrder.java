import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;

/**
 * Rank 0 joins the workers' letters in the order in which they arrive. A higher rank takes longer,
 * so nearly every run succeeds, but MPI promises no order between different senders.
 */
public class ArrivalOrder {
  public static void main(String[] args) throws InterruptedException {
    Comm world = Mpi.init();
    char[] letter = {(char) ('a' + world.rank() - 1)};
    world.barrier();
    if (world.rank() > 0) {
      Thread.sleep(50L * world.rank());
      world.send(Buf.of(letter), 0, 0);
    } else {
      String word = "";
      for (int worker = 1; worker < world.size(); worker++) {
        world.recv(Buf.of(letter), Mpi.ANY_SOURCE, 0);
        word += letter[0];
      }
      if (!"abcdefghijklmnopqrstuvwxyz".startsWith(word)) {
        throw new IllegalStateException("the letters are mixed up: " + word);
      }
      System.out.println(word);
    }
    Mpi.finish();
  }
}
