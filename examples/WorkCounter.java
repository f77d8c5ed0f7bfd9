import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.util.stream.LongStream;

/**
 * Counts primes in blocks, of which the later ones take longer. Each rank draws its next block from
 * a counter in rank 0's window, so all ranks stay busy and none has to hand out work.
 */
public class WorkCounter {
  private static final int BLOCKS = 200;
  private static final int BLOCK_LENGTH = 5_000;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          long primes = 0;
          try (Window window = Window.allocate(world, world.rank() == 0 ? 1 : 0, Datatype.LONG);
              var epoch = window.lockShared(0)) {
            Target counter = Target.at(0, 0);
            for (long block; (block = window.fetchAndOp(1, counter, Op.SUM)) < BLOCKS; ) {
              primes +=
                  LongStream.range(block * BLOCK_LENGTH, (block + 1) * BLOCK_LENGTH)
                      .filter(WorkCounter::isPrime)
                      .count();
            }
          }
          world
              .reduce(primes, Op.SUM, 0)
              .ifPresent(all -> System.out.println(all + " primes below " + BLOCKS * BLOCK_LENGTH));
        });
  }

  private static boolean isPrime(long number) {
    for (long divisor = 2; divisor * divisor <= number; divisor++) {
      if (number % divisor == 0) {
        return false;
      }
    }
    return number > 1;
  }
}
