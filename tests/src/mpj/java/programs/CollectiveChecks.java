package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.RANK;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.array;
import static programs.Ring.baseTypes;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.util.function.Consumer;
import java.util.function.IntUnaryOperator;
import mpi.Datatype;
import mpi.MPI;

/**
 * The collectives that move data. Senders use the base type from offset 1. Receivers use a type of
 * one element and a gap, from offset 2.
 */
final class CollectiveChecks {
  private static final int GAP = 100;

  /** Longer than needed, as programs allocate them. */
  private static final int[] COUNTS = ints(SIZE + 2, rank -> rank % 3);

  private static final int[] PLACES = ints(SIZE + 2, rank -> 2 * (SIZE - 1 - rank));

  private final Datatype base;
  private final Datatype spaced;
  private final Object out;

  private CollectiveChecks(Datatype base) {
    this.base = base;
    spaced = Datatype.Struct(ints(1, 1), ints(0, 2), new Datatype[] {base, MPI.UB});
    out = array(base, ints(2 * SIZE + 1, i -> sent(RANK, i - 1)));
  }

  static void run() {
    for (Datatype base : baseTypes()) {
      CollectiveChecks checks = new CollectiveChecks(base);
      for (int root = 0; root < SIZE; root += base == MPI.INT ? 1 : 3) {
        checks.rooted(root);
      }
      checks.rootless();
      checks.withinOneArray();
    }
    refuses(() -> WORLD.Bcast(ints(1), 0, 1, MPI.INT, SIZE), "Bcast", "root " + SIZE);
    refuses(
        () -> WORLD.Allgather(ints(1), 0, 1, MPI.INT, new float[SIZE], 0, 1, MPI.FLOAT),
        "MPI.INT",
        "MPI.FLOAT");
    refuses(
        () ->
            WORLD.Allgatherv(ints(1), 0, 1, MPI.INT, new int[SIZE], 0, new int[0], PLACES, MPI.INT),
        "needs " + SIZE + " counts");
    refuses(
        () -> WORLD.Alltoall(new int[SIZE], 1, 1, MPI.INT, new int[SIZE], 0, 1, MPI.INT),
        "holds " + SIZE);
  }

  private static int sent(int rank, int item) {
    return 15 * rank + item + 1;
  }

  /** The call leaves these items in a buffer of the spaced type, and touches nothing else. */
  private void delivers(Consumer<Object> call, IntUnaryOperator item) {
    Object in = array(base, ints(4 * SIZE + 2, i -> GAP));
    call.accept(in);
    assertThat(in)
        .isEqualTo(
            array(
                base,
                ints(4 * SIZE + 2, i -> i < 2 || i % 2 == 1 ? GAP : item.applyAsInt(i / 2 - 1))));
  }

  private static int gathered(int item) {
    return sent(item / 2, item % 2);
  }

  private static int gatheredUnevenly(int item) {
    int rank = SIZE - 1 - item / 2;
    return item % 2 < COUNTS[rank] ? sent(rank, item % 2) : GAP;
  }

  private void rooted(int root) {
    boolean here = RANK == root;
    int mine = COUNTS[RANK];
    delivers(
        in -> WORLD.Bcast(here ? out : in, here ? 1 : 2, 2, here ? base : spaced, root),
        item -> !here && item < 2 ? sent(root, item) : GAP);
    delivers(
        in -> WORLD.Gather(out, 1, 2, base, in, 2, here ? 2 : -1, here ? spaced : null, root),
        item -> here ? gathered(item) : GAP);
    delivers(
        in ->
            WORLD.Gatherv(
                out,
                1,
                mine,
                base,
                here ? in : null,
                2,
                here ? COUNTS : null,
                here ? PLACES : null,
                spaced,
                root),
        item -> here ? gatheredUnevenly(item) : GAP);
    delivers(
        in -> WORLD.Scatter(here ? out : null, 1, 2, here ? base : null, in, 2, 2, spaced, root),
        item -> item < 2 ? sent(root, 2 * RANK + item) : GAP);
    delivers(
        in ->
            WORLD.Scatterv(
                here ? out : null,
                1,
                here ? COUNTS : null,
                PLACES,
                base,
                in,
                2,
                mine,
                spaced,
                root),
        item -> item < mine ? sent(root, PLACES[RANK] + item) : GAP);
  }

  private void rootless() {
    int mine = COUNTS[RANK];
    delivers(in -> WORLD.Allgather(out, 1, 2, base, in, 2, 2, spaced), CollectiveChecks::gathered);
    delivers(
        in -> WORLD.Allgatherv(out, 1, mine, base, in, 2, COUNTS, PLACES, spaced),
        CollectiveChecks::gatheredUnevenly);
    delivers(
        in -> WORLD.Alltoall(out, 1, 2, base, in, 2, 2, spaced),
        item -> sent(item / 2, 2 * RANK + item % 2));
    delivers(
        in ->
            WORLD.Alltoallv(
                out, 1, COUNTS, PLACES, base, in, 2, ints(SIZE, rank -> mine), PLACES, spaced),
        item -> item % 2 < mine ? sent(SIZE - 1 - item / 2, PLACES[RANK] + item % 2) : GAP);
  }

  private void withinOneArray() {
    int last = SIZE - 1;
    int[] ones = ints(SIZE, rank -> 1);
    int[] backwards = ints(SIZE, rank -> last - rank);
    becomes(all -> WORLD.Allgather(all, 0, 1, base, all, 0, 1, base), i -> sent(i, 0));
    becomes(
        all -> WORLD.Allgatherv(all, 0, 1, base, all, 0, ones, backwards, base),
        i -> sent(last - i, 0));
    becomes(all -> WORLD.Alltoall(all, 0, 1, base, all, 0, 1, base), i -> sent(i, RANK));
    becomes(
        all -> WORLD.Alltoallv(all, 0, ones, backwards, base, all, 0, ones, backwards, base),
        i -> sent(last - i, last - RANK));
    becomes(
        all -> WORLD.Gather(all, 0, 1, base, all, 0, 1, base, last),
        i -> RANK == last ? sent(i, 0) : sent(RANK, i));
    becomes(
        all -> WORLD.Scatter(all, 0, 1, base, all, 0, 1, base, last),
        i -> i == 0 ? sent(last, RANK) : sent(RANK, i));
  }

  private void becomes(Consumer<Object> call, IntUnaryOperator element) {
    Object all = array(base, ints(SIZE, i -> sent(RANK, i)));
    call.accept(all);
    assertThat(all).isEqualTo(array(base, ints(SIZE, element)));
  }
}
