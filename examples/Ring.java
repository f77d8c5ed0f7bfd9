import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * Passes a message of --size bytes round a ring of all ranks. It makes --skip rounds to warm up,
 * and then prints the time of --loop rounds.
 */
public class Ring {
  private static final int TAG = 0;
  private static final int BAD_USAGE = 1;
  private static final int CORRUPTED = 2;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          Map<String, Integer> options = parse(args);
          int loops = options.get("--loop");
          byte[] sent = new byte[options.get("--size")];
          byte[] received = new byte[sent.length];
          new Random(1).nextBytes(sent);

          circulate(world, Buf.of(sent), Buf.of(received), options.get("--skip"));
          world.barrier();
          double start = Mpi.wtime();
          circulate(world, Buf.of(sent), Buf.of(received), loops);
          double seconds = Mpi.wtime() - start;

          if (world.rank() == 0) {
            if (loops > 0 && !Arrays.equals(sent, received)) {
              System.err.println("The message came back changed.");
              Mpi.abort(CORRUPTED);
            }
            System.out.printf(
                Locale.ROOT,
                "time for %d loops = %.4f seconds (%d processes, %d bytes)%n",
                loops,
                seconds,
                world.size(),
                sent.length);
          }
        });
  }

  private static void circulate(Comm world, Buf sent, Buf received, int loops) {
    int next = (world.rank() + 1) % world.size();
    int previous = (world.rank() + world.size() - 1) % world.size();
    for (int loop = 0; loop < loops; loop++) {
      if (world.size() == 1) {
        world.sendrecv(sent, next, TAG, received, previous, TAG);
      } else if (world.rank() == 0) {
        world.send(sent, next, TAG);
        world.recv(received, previous, TAG);
      } else {
        world.recv(received, previous, TAG);
        world.send(received, next, TAG);
      }
    }
  }

  private static Map<String, Integer> parse(String[] args) {
    Map<String, Integer> options = new HashMap<>(Map.of("--size", 1, "--loop", 1000, "--skip", 0));
    for (int i = 0; i < args.length; i += 2) {
      if (!options.containsKey(args[i])
          || i + 1 == args.length
          || !args[i + 1].matches("\\d{1,9}")) {
        System.err.println("usage: Ring [--size BYTES] [--loop COUNT] [--skip COUNT]");
        Mpi.abort(BAD_USAGE);
      }
      options.put(args[i], Integer.valueOf(args[i + 1]));
    }
    return options;
  }
}
