import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Sorts random keys across all ranks, and prints their quartiles. */
public class SampleSort {
  private static final int KEYS = 1_000_000;
  private static final int SAMPLES_PER_RANK = 32;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int[] unsorted = world.rank() == 0 ? new Random(1).ints(KEYS).toArray() : null;
          int[] sorted = world.gatherv(sort(world, world.scatter(unsorted, 0)), 0);
          if (world.rank() == 0) {
            int[] quartiles = new int[5];
            Arrays.setAll(quartiles, quartile -> sorted[quartile * (KEYS - 1) / 4]);
            System.out.println("quartiles of " + KEYS + " keys = " + Arrays.toString(quartiles));
          }
        });
  }

  /** Returns this rank's part of the sorted keys. Lower ranks get the lower keys. */
  private static int[] sort(Comm world, int[] keys) {
    int[] samples = world.allgather(Arrays.copyOf(keys, SAMPLES_PER_RANK));
    Arrays.sort(samples);

    // Evenly spaced samples cut the keys into one bucket for each rank.
    IntStream.Builder[] buckets = new IntStream.Builder[world.size()];
    Arrays.setAll(buckets, rank -> IntStream.builder());
    for (int key : keys) {
      int place = Arrays.binarySearch(samples, 1, samples.length, key);
      buckets[(place < 0 ? -place - 2 : place) / SAMPLES_PER_RANK].add(key);
    }

    int[] mine =
        world.alltoallv(
            Stream.of(buckets).map(bucket -> bucket.build().toArray()).toArray(int[][]::new));
    Arrays.sort(mine);
    return mine;
  }
}
