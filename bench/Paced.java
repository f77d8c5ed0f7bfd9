import dev.huddlempi.Buf;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/**
 * Shows what tracing costs: a fixed amount of arithmetic, and then a call, over and over. The
 * arguments are the calls of each rank, and the multiplications between two of them.
 */
public class Paced {
  public static void main(String[] args) {
    int calls = Integer.parseInt(args[0]);
    int work = Integer.parseInt(args[1]);
    Mpi.run(
        world -> {
          long[] state = {world.rank()};
          Buf out = Buf.of(state);
          Buf in = Buf.of(new long[1]);
          int right = (world.rank() + 1) % world.size();
          int left = (world.rank() + world.size() - 1) % world.size();
          double began = Mpi.wtime();
          for (int call = 0; call < calls; call++) {
            state[0] = stir(state[0], work);
            if (call % 4 == 0) {
              world.allreduce(out, in, Op.BXOR);
            } else {
              world.sendrecv(out, right, 0, in, left, 0);
            }
          }
          double seconds = Mpi.wtime() - began;
          if (world.rank() == 0) {
            System.out.printf("%.3f s, %.0f calls a second%n", seconds, calls / seconds);
          }
        });
  }

  private static long stir(long seed, int times) {
    long value = seed;
    for (int i = 0; i < times; i++) {
      value = value * 6364136223846793005L ^ value >>> 29;
    }
    return value;
  }
}
