import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import java.util.Arrays;
import java.util.Random;

/** Sorts random keys across all ranks, and prints their quartiles. */
public class SampleSort {
  private static final int KEYS = 1_000_000;
  private static final int SAMPLES_PER_RANK = 32;

  public static void main(String[] args) {
    Mpi.run(
        world -> {
          int[] unsorted = world.rank() == 0 ? new Random(1).ints(KEYS).toArray() : null;
          int[] mine = sort(world, world.scatter(unsorted, 0));

          int[] sorted = new int[world.rank() == 0 ? KEYS : 0];
          world.gatherv(Buf.of(mine), Buf.of(sorted), 0);
          if (world.rank() == 0) {
            int[] quartiles = new int[5];
            Arrays.setAll(quartiles, quartile -> sorted[quartile * (KEYS - 1) / 4]);
            System.out.println("quartiles of " + KEYS + " keys = " + Arrays.toString(quartiles));
          }
        });
  }

  /** Returns this rank's part of the sorted keys. Lower ranks get the lower keys. */
  private static int[] sort(Comm world, int[] keys) {
    Arrays.sort(keys);
    int[] mySamples = new int[SAMPLES_PER_RANK];
    Arrays.setAll(mySamples, sample -> keys[sample * keys.length / SAMPLES_PER_RANK]);
    int[] samples = new int[SAMPLES_PER_RANK * world.size()];
    world.allgather(Buf.of(mySamples), Buf.of(samples));
    Arrays.sort(samples);

    // Evenly spaced samples cut the keys into one bucket for each rank.
    int[] sendCounts = new int[world.size()];
    int bucket = 0;
    for (int key : keys) {
      while (bucket < world.size() - 1 && key >= samples[(bucket + 1) * SAMPLES_PER_RANK]) {
        bucket++;
      }
      sendCounts[bucket]++;
    }

    int[] receiveCounts = new int[world.size()];
    world.alltoall(Buf.of(sendCounts), Buf.of(receiveCounts));
    int[] received = new int[Arrays.stream(receiveCounts).sum()];
    world.alltoallv(
        Blocks.of(Buf.of(keys), sendCounts), Blocks.of(Buf.of(received), receiveCounts));
    Arrays.sort(received);
    return received;
  }
}
