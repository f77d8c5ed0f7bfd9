import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;

/** The ranks pass a collective different counts. */
public class UnequalCounts {
  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int[] values = new int[world.rank() == 1 ? 3 : 4];
          world.bcast(Buf.of(values), 0);
          world.barrier();
        });
  }
}
