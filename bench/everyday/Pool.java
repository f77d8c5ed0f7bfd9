import dev.huddlempi.Mpi;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/**
 * Prints how many empty tasks a pool runs in a second, from a cold start, or the heap that a map
 * needs.
 */
public class Pool {
  public static void main(String[] args) throws Exception {
    int tasks = Integer.parseInt(args[1]);
    Mpi.pool(
        pool -> {
          long start = System.nanoTime();
          long check = 0;
          if (args[0].equals("submit")) {
            List<Future<Integer>> futures = new ArrayList<>();
            IntStream.range(0, tasks).forEach(i -> futures.add(pool.submit(() -> i)));
            for (Future<Integer> future : futures) {
              check += future.get();
            }
          } else {
            boolean weighs = args[0].equals("heap");
            check =
                pool.map(IntStream.range(0, tasks).boxed(), i -> i)
                    .peek(
                        i -> {
                          if (weighs && i == tasks - 1) {
                            System.gc();
                            System.out.println(
                                (Runtime.getRuntime().totalMemory()
                                        - Runtime.getRuntime().freeMemory())
                                    / 1e6);
                          }
                        })
                    .mapToLong(i -> i)
                    .sum();
          }
          if (check != (long) tasks * (tasks - 1) / 2) {
            throw new AssertionError("the results add up to " + check);
          }
          System.out.println(tasks * 1e9 / (System.nanoTime() - start));
        });
  }
}
