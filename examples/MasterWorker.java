import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/**
 * Rank 0 gives the next range of numbers to whichever worker asks first, and the workers count its
 * primes. Which worker gets which range depends on timing: {@code --trace} records it, and {@code
 * --replay} repeats it.
 */
public class MasterWorker {
  private static final int RANGES = 12;
  private static final long WIDTH = 100_000;
  private static final long STOP = -1;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          world.barrier();
          long mine = world.rank() == 0 ? deal(world) : work(world);
          long primes = world.allreduce(mine, Op.SUM);
          if (world.rank() == 0) {
            System.out.println(primes + " primes below " + RANGES * WIDTH);
          }
        });
  }

  private static long deal(Comm world) {
    if (world.size() == 1) {
      return LongStream.range(0, RANGES).map(MasterWorker::primesIn).sum();
    }
    List<Integer> takers = new ArrayList<>();
    for (long range = 0; range < RANGES + world.size() - 1; range++) {
      int worker = world.recv(Buf.EMPTY, Mpi.ANY_SOURCE, 0).source();
      world.send(Buf.of(new long[] {range < RANGES ? range : STOP}), worker, 0);
      takers.add(worker);
    }
    System.out.println("the ranges went to " + takers.subList(0, RANGES));
    return 0;
  }

  private static long work(Comm world) {
    long[] range = new long[1];
    for (long primes = 0; ; primes += primesIn(range[0])) {
      world.sendrecv(Buf.EMPTY, 0, 0, Buf.of(range), 0, 0);
      if (range[0] == STOP) {
        return primes;
      }
    }
  }

  private static long primesIn(long range) {
    return LongStream.range(Math.max(2, range * WIDTH), (range + 1) * WIDTH)
        .filter(MasterWorker::isPrime)
        .count();
  }

  private static boolean isPrime(long number) {
    for (long divisor = 2; divisor * divisor <= number; divisor++) {
      if (number % divisor == 0) {
        return false;
      }
    }
    return true;
  }
}
