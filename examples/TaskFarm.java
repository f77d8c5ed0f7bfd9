import dev.huddlempi.Mpi;
import java.util.Comparator;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Finds the longest Collatz chain. Rank 0 hands out ranges of starts to whichever rank is free. */
public class TaskFarm {
  private static final int RANGES = 100;
  private static final long WIDTH = 10_000;

  record Chain(long start, int steps) {}

  public static void main(String[] args) {
    Mpi.pool(
        pool -> {
          Stream<Chain> best = pool.map(IntStream.range(0, RANGES).boxed(), TaskFarm::longestIn);
          System.out.println("longest: " + longest(best));
        });
  }

  private static Chain longestIn(int range) {
    return longest(
        LongStream.rangeClosed(range * WIDTH + 1, (range + 1) * WIDTH)
            .mapToObj(TaskFarm::chainFrom));
  }

  private static Chain longest(Stream<Chain> chains) {
    return chains.max(Comparator.comparingInt(Chain::steps)).orElseThrow();
  }

  private static Chain chainFrom(long start) {
    int steps = 0;
    for (long n = start; n > 1; n = n % 2 == 0 ? n / 2 : 3 * n + 1) {
      steps++;
    }
    return new Chain(start, steps);
  }
}
