package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.Arrays;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;

/** The collectives that move data. Arguments that a rank does not use are null or wrong. */
final class Movements extends TwoForms {
  /** The v forms take 0, 1 or 2 items from each rank, in reverse order and with gaps. */
  private final int[] counts = table(size, peer -> (peer + 2) % 3);

  private final int[] displs = table(size, peer -> 2 * (size - 1 - peer));
  private final int[] mine = {2 * rank, 2 * rank + 1};
  private final int[] all = table(2 * size, i -> i);
  private final int[] ragged = raggedOf(-1);

  Movements(boolean nonblocking) throws MPIException {
    super(nonblocking);
  }

  @Override
  void check() throws MPIException {
    for (int root = 0; root < size; root++) {
      bcast(root);
      gather(root);
      gatherv(root);
      scatter(root);
      scatterv(root);
    }
    allGather();
    allGatherv();
    allToAll();
    displacementsCountExtents();
    largeBlocksArrive();
    roomToSpareIsLeftAlone();
    badArgumentsAreRefused();
  }

  /** MPI forbids a receive count above the send count, but Open MPI lets programs pass one. */
  private void roomToSpareIsLeftAlone() throws MPIException {
    int[] part = blank(3);
    world.scatter(all, 2, INT, part, 3, INT, 0);
    assertThat(part).containsExactly(2 * rank, 2 * rank + 1, UNTOUCHED);

    int[] spaced = table(2 * size, i -> i % 2 == 0 ? i : UNTOUCHED);
    int[] gathered = blank(2 * size);
    world.gather(mine, 1, INT, gathered, 2, INT, 0);
    assertThat(gathered).isEqualTo(rank == 0 ? spaced : blank(2 * size));
    world.allGather(mine, 1, INT, gathered, 2, INT);
    assertThat(gathered).isEqualTo(spaced);
  }

  private int[] raggedOf(int only) {
    int[] blocks = blank(2 * size);
    for (int peer = 0; peer < size; peer++) {
      for (int i = 0; i < counts[peer] && (only < 0 || peer == only); i++) {
        blocks[displs[peer] + i] = 2 * peer + i;
      }
    }
    return blocks;
  }

  private IntBuffer ownSlotFilled() {
    return ints(table(2 * size, i -> i / 2 == rank ? i : UNTOUCHED));
  }

  private void bcast(int root) throws MPIException {
    IntBuffer data = ints(mine);
    either(() -> world.bcast(data, 1, INT, root), () -> world.iBcast(data, 1, INT, root));
    assertHolds(data, 2 * root, mine[1]);
  }

  private void gather(int root) throws MPIException {
    IntBuffer in = rank == root ? ints(blank(2 * size)) : null;
    Datatype pair = rank == root ? committed(Datatype.createContiguous(2, INT)) : null;
    either(
        () -> world.gather(ints(mine), 2, INT, in, rank == root ? 1 : -9, pair, root),
        () -> world.iGather(ints(mine), 2, INT, in, rank == root ? 1 : -9, pair, root));
    IntBuffer both = rank == root ? ownSlotFilled() : ints(mine);
    either(() -> world.gather(both, 2, INT, root), () -> world.iGather(both, 2, INT, root));
    if (rank == root) {
      assertHolds(in, all);
      assertHolds(both, all);
    }
  }

  private void gatherv(int root) throws MPIException {
    if (rank == root) {
      IntBuffer in = ints(blank(2 * size));
      either(
          () -> world.gatherv(ints(mine), counts[rank], INT, in, counts, displs, INT, root),
          () -> world.iGatherv(ints(mine), counts[rank], INT, in, counts, displs, INT, root));
      assertHolds(in, ragged);
      IntBuffer both = ints(raggedOf(rank));
      either(
          () -> world.gatherv(both, counts, displs, INT, root),
          () -> world.iGatherv(both, counts, displs, INT, root));
      assertHolds(both, ragged);
    } else {
      either(
          () -> world.gatherv(ints(mine), counts[rank], INT, null, null, null, null, root),
          () -> world.iGatherv(ints(mine), counts[rank], INT, null, null, null, null, root));
      either(
          () -> world.gatherv(ints(mine), counts[rank], INT, root),
          () -> world.iGatherv(ints(mine), counts[rank], INT, root));
    }
  }

  private void scatter(int root) throws MPIException {
    IntBuffer in = ints(blank(2));
    IntBuffer out = rank == root ? ints(all) : ints();
    either(
        () -> world.scatter(out, 2, rank == root ? INT : MPI.DATATYPE_NULL, in, 2, INT, root),
        () -> world.iScatter(out, 2, rank == root ? INT : MPI.DATATYPE_NULL, in, 2, INT, root));
    assertHolds(in, mine);
    IntBuffer both = rank == root ? ints(all) : ints(blank(2));
    either(() -> world.scatter(both, 2, INT, root), () -> world.iScatter(both, 2, INT, root));
    assertHolds(both, rank == root ? all : mine);
    IntBuffer shared = ints(all);
    either(
        () -> world.scatter(shared, 2, INT, shared, 2, INT, root),
        () -> world.iScatter(shared, 2, INT, shared, 2, INT, root));
    assertThat(contents(shared)).startsWith(mine);
  }

  private void scatterv(int root) throws MPIException {
    int count = counts[rank];
    IntBuffer in = ints(blank(count));
    IntBuffer again = ints(blank(count));
    if (rank == root) {
      either(
          () -> world.scatterv(ints(ragged), counts, displs, INT, in, count, INT, root),
          () -> world.iScatterv(ints(ragged), counts, displs, INT, in, count, INT, root));
      either(
          () -> world.scatterv(ints(ragged), counts, displs, INT, root),
          () -> world.iScatterv(ints(ragged), counts, displs, INT, root));
    } else {
      either(
          () -> world.scatterv(null, null, null, null, in, count, INT, root),
          () -> world.iScatterv(null, null, null, null, in, count, INT, root));
      either(
          () -> world.scatterv(again, count, INT, root),
          () -> world.iScatterv(again, count, INT, root));
      assertHolds(again, Arrays.copyOf(mine, count));
    }
    assertHolds(in, Arrays.copyOf(mine, count));
  }

  private void allGather() throws MPIException {
    IntBuffer in = ints(blank(2 * size));
    either(
        () -> world.allGather(ints(mine), 2, INT, in, 2, INT),
        () -> world.iAllGather(ints(mine), 2, INT, in, 2, INT));
    assertHolds(in, all);
    IntBuffer both = ownSlotFilled();
    either(() -> world.allGather(both, 2, INT), () -> world.iAllGather(both, 2, INT));
    assertHolds(both, all);
    IntBuffer shared = ints(Arrays.copyOf(mine, 2 * size));
    either(
        () -> world.allGather(shared, 2, INT, shared, 2, INT),
        () -> world.iAllGather(shared, 2, INT, shared, 2, INT));
    assertHolds(shared, all);
  }

  private void allGatherv() throws MPIException {
    IntBuffer in = ints(blank(2 * size));
    int[] longer = Arrays.copyOf(counts, size + 3);
    either(
        () -> world.allGatherv(ints(mine), counts[rank], INT, in, longer, displs, INT),
        () -> world.iAllGatherv(ints(mine), counts[rank], INT, in, longer, displs, INT));
    assertHolds(in, ragged);
    IntBuffer both = ints(raggedOf(rank));
    either(
        () -> world.allGatherv(both, counts, displs, INT),
        () -> world.iAllGatherv(both, counts, displs, INT));
    assertHolds(both, ragged);
  }

  private void allToAll() throws MPIException {
    IntBuffer out = ints(table(size, peer -> 100 * rank + peer));
    int[] expected = table(size, peer -> 100 * peer + rank);
    int[] reversed = table(size, i -> expected[size - 1 - i]);
    int[] ones = table(size, peer -> 1);
    int[] upwards = table(size, peer -> peer);
    int[] downwards = table(size, peer -> size - 1 - peer);
    IntBuffer in = ints(blank(size));
    either(
        () -> world.allToAll(out, 1, INT, in, 1, INT),
        () -> world.iAllToAll(out, 1, INT, in, 1, INT));
    assertHolds(in, expected);
    either(
        () -> world.allToAllv(out, ones, upwards, INT, in, ones, downwards, INT),
        () -> world.iAllToAllv(out, ones, upwards, INT, in, ones, downwards, INT));
    assertHolds(in, reversed);
    int[] bytes = table(size, peer -> 4 * peer);
    Datatype[] types = new Datatype[size];
    Arrays.fill(types, INT);
    either(
        () -> world.allToAllw(out, ones, bytes, types, in, ones, bytes, types),
        () -> world.iAllToAllw(out, ones, bytes, types, in, ones, bytes, types));
    assertHolds(in, expected);
    int[] array = contents(out);
    world.allToAllw(array, ones, bytes, types, array, ones, bytes, types);
    assertThat(array).isEqualTo(expected);
  }

  private void displacementsCountExtents() throws MPIException {
    Datatype column =
        committed(Datatype.createResized(Datatype.createVector(2, 1, size, INT), 0, 4));
    IntBuffer matrix = ints(blank(2 * size));
    either(
        () ->
            world.allGatherv(
                ints(mine),
                2,
                INT,
                matrix,
                table(size, peer -> 1),
                table(size, peer -> peer),
                column),
        () ->
            world.iAllGatherv(
                ints(mine),
                2,
                INT,
                matrix,
                table(size, peer -> 1),
                table(size, peer -> peer),
                column));
    assertHolds(matrix, table(2 * size, i -> 2 * (i % size) + i / size));
  }

  private void largeBlocksArrive() throws MPIException {
    int block = 20_001;
    IntBuffer in = ints(blank(block));
    IntBuffer out = rank == 0 ? ints(table(block * size, i -> i)) : null;
    either(
        () -> world.scatter(out, block, INT, in, block, INT, 0),
        () -> world.iScatter(out, block, INT, in, block, INT, 0));
    assertHolds(in, table(block, i -> rank * block + i));
    either(() -> world.barrier(), () -> world.iBarrier());
  }

  private void badArgumentsAreRefused() {
    assertError(MPI.ERR_ROOT, () -> world.bcast(mine, 1, INT, size));
    assertError(MPI.ERR_ROOT, () -> world.gather(mine, 1, INT, -1));
    assertError(MPI.ERR_COUNT, () -> world.allGather(all, -5, INT), "-5");
    assertError(MPI.ERR_TRUNCATE, () -> world.allGather(blank(2), 2, INT, blank(size), 1, INT));
    assertError(
        MPI.ERR_ARG, () -> world.allGatherv(all, new int[size - 1], displs, INT), size + " counts");
  }
}
