package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.io.IOException;
import java.util.Arrays;
import java.util.SplittableRandom;

/** A correct program of random steps and pauses. It runs until rank 0 finds a byte of input. */
final class Workload {
  static final String READY = "ready";
  static final String DONE = "done";

  private final Comm world;
  private final Window counter;
  private long increments;

  private Workload(Comm world) {
    this.world = world;
    counter = Window.allocate(world, 1, Datatype.LONG);
  }

  public static void main(String[] args) throws Exception {
    Mpi.run(world -> new Workload(world).run(Long.parseLong(args[0])));
  }

  private void run(long seed) throws IOException, InterruptedException {
    SplittableRandom shared = new SplittableRandom(seed);
    SplittableRandom own = new SplittableRandom(31 * seed + world.rank());
    say(READY);
    do {
      if (own.nextInt(8) == 0) {
        Thread.sleep(own.nextInt(60));
      }
      step(shared);
    } while (!world.bcast(world.rank() == 0 && System.in.available() > 0, 0));
    world.barrier();
    assertThat(addToCounter(0)).isEqualTo(increments);
    counter.close();
    say(DONE);
  }

  private void say(String word) {
    if (world.rank() == 0) {
      System.out.println(word);
    }
  }

  private void step(SplittableRandom shared) {
    int size = world.size();
    int rank = world.rank();
    // From one frame to a message that waits for its receive.
    int[] mine = new int[1 << shared.nextInt(17)];
    int[] result = new int[mine.length];
    Arrays.fill(mine, rank);
    switch (shared.nextInt(4)) {
      case 0 -> {
        int previous = (rank + size - 1) % size;
        world.sendrecv(Buf.of(mine), (rank + 1) % size, 0, Buf.of(result), Mpi.ANY_SOURCE, 0);
        assertAll(result, previous);
      }
      case 1 -> {
        world.allreduce(Buf.of(mine), Buf.of(result), Op.SUM);
        assertAll(result, size * (size - 1) / 2);
      }
      case 2 -> {
        int root = shared.nextInt(size);
        world.nonblocking().bcast(Buf.of(mine), root).await();
        assertAll(mine, root);
      }
      default -> {
        addToCounter(1);
        increments += size;
      }
    }
  }

  private long addToCounter(long amount) {
    try (Window.Epoch epoch = counter.lock(0)) {
      return counter.fetchAndOp(amount, Target.at(0, 0), Op.SUM);
    }
  }

  private static void assertAll(int[] values, int expected) {
    assertThat(Arrays.stream(values).allMatch(value -> value == expected))
        .as("all are %d", expected)
        .isTrue();
  }
}
