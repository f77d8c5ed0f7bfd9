package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.LARGE_INTS;
import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Block;
import dev.huddlempi.Buf;
import dev.huddlempi.CartComm;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.Received;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The calls that take and return values, arrays and records, and the exchange of halos. */
final class ValueChecks {
  private record Pair(int rank, double value) {}

  private record Other(int rank, double value) {}

  private ValueChecks() {}

  @Check(minRanks = 2)
  static void aValueArrivesAsWhatItWas(Comm comm) {
    if (comm.rank() == 1) {
      for (Object value :
          Arrays.asList(
              7,
              8L,
              'c',
              "text",
              "",
              ints(LARGE_INTS, i -> i),
              new Pair(1, 2),
              new Pair[] {new Pair(3, 4)},
              List.of("a"),
              null)) {
        comm.send(value, 0);
      }
      comm.send(2.5, 0, 9);
      comm.send(Buf.of(new int[] {1, 2}), 0, 4);
      comm.objects().send(new long[] {5}, 0, 0);
    } else if (comm.rank() == 0) {
      assertThat(comm.recv(int.class, 1)).isEqualTo(7);
      assertThat(comm.recv(Long.class, 1, 0)).isEqualTo(8L);
      assertThat(comm.recv(char.class, Mpi.ANY_SOURCE)).isEqualTo('c');
      assertThat(comm.recv(String.class, 1)).isEqualTo("text");
      assertThat(comm.recv(String.class, 1)).isEmpty();
      assertThat(Arrays.mismatch(comm.recv(int[].class, 1), ints(LARGE_INTS, i -> i)))
          .isEqualTo(-1);
      assertThat(comm.recv(Pair.class, 1)).isEqualTo(new Pair(1, 2));
      assertThat(comm.recv(Pair[].class, 1)).containsExactly(new Pair(3, 4));
      assertThat((Object) comm.recv(List.class, 1)).isEqualTo(List.of("a"));
      assertThat(comm.recv(Pair.class, 1)).isNull();
      double[] room = new double[1];
      assertThat(comm.recv(Buf.of(room), 1).tag()).isEqualTo(9);
      assertThat(room).containsExactly(2.5);
      Received<int[]> received = comm.objects().recv(int[].class, 1, Mpi.ANY_TAG);
      assertThat(received.get()).containsExactly(1, 2);
      assertThat(received.status().tag()).isEqualTo(4);
      assertThat(comm.recv(long[].class, 1)).containsExactly(5);
      assertThat(comm.recv(String.class, Mpi.PROC_NULL)).isNull();
    }
  }

  @Check(minRanks = 2)
  static void anotherTypeIsRefusedWithBothNames(Comm comm) {
    if (comm.rank() == 1) {
      for (Object value : Arrays.asList(1L, new int[2], new Pair(1, 2), 3, null)) {
        comm.send(value, 0);
      }
    } else if (comm.rank() == 0) {
      assertFails(
          ErrorClass.TYPE,
          () -> comm.recv(double.class, 1),
          "recv at ValueChecks.java:",
          "type double, but rank 1 sent 1 of type long");
      assertFails(ErrorClass.TYPE, () -> comm.recv(int.class, 1), "2 of type int");
      assertFails(ErrorClass.TYPE, () -> comm.recv(Other.class, 1), "$Other, but", "$Pair (tag 0)");
      assertFails(ErrorClass.TYPE, () -> comm.recv(Pair.class, 1), "$Pair, but", "1 of type int");
      assertFails(ErrorClass.TYPE, () -> comm.recv(int.class, 1), "sent null");
    }
  }

  /** Rank r has r items, so rank 0 has none. */
  @Check
  static void arraysOfAnyLengthsAreJoinedInRankOrder(Comm comm) {
    int rank = comm.rank();
    int root = comm.size() - 1;
    int[] mine = ints(rank, i -> rank);
    int[] all =
        IntStream.range(0, comm.size()).flatMap(r -> IntStream.of(ints(r, i -> r))).toArray();

    assertThat(comm.allgather(mine)).isEqualTo(all);
    assertThat(comm.allgather(IntStream.of(mine).asLongStream().toArray()))
        .isEqualTo(IntStream.of(all).asLongStream().toArray());
    assertThat(comm.gatherv(IntStream.of(mine).asDoubleStream().toArray(), root))
        .isEqualTo(IntStream.of(rank == root ? all : new int[0]).asDoubleStream().toArray());
    assertThat(comm.allgather(pairs(mine))).isEqualTo(pairs(all));
    assertThat(comm.gatherv(pairs(mine), root)).isEqualTo(pairs(rank == root ? all : new int[0]));
    Block block = comm.block(all.length);
    int[] share = Arrays.copyOfRange(all, block.start(), block.end());
    assertThat(comm.scatter(rank == root ? all : null, root)).isEqualTo(share);
    assertThat(comm.scatter(rank == root ? pairs(all) : null, root)).isEqualTo(pairs(share));

    int[][] blocks = new int[comm.size()][];
    Arrays.setAll(blocks, to -> ints(rank, i -> rank + 100 * to));
    int[] expected = IntStream.of(all).map(from -> from + 100 * rank).toArray();
    assertThat(comm.alltoallv(blocks)).isEqualTo(expected);
    assertThat(comm.alltoallv(Stream.of(blocks).map(ValueChecks::pairs).toArray(Pair[][]::new)))
        .isEqualTo(pairs(expected));
    assertFails(
        ErrorClass.COUNT, () -> comm.alltoallv(new int[comm.size() + 1][0]), "one for each rank");
  }

  private static Pair[] pairs(int... numbers) {
    return IntStream.of(numbers)
        .mapToObj(number -> new Pair(number, 1.0 / (number + 3)))
        .toArray(Pair[]::new);
  }

  @Check
  static void recordsAreFoldedInRankOrder(Comm comm) {
    BinaryOperator<Pair> op =
        (left, right) -> new Pair(3 * left.rank + right.rank, left.value - right.value);
    Pair first = Stream.of(pairs(ints(comm.size(), r -> r))).reduce(op).orElseThrow();
    Pair second = Stream.of(pairs(ints(comm.size(), r -> r + 9))).reduce(op).orElseThrow();
    Pair[] mine = pairs(comm.rank(), comm.rank() + 9);

    assertThat(comm.allreduce(mine[0], op)).isEqualTo(first);
    assertThat(comm.allreduce(mine, op)).containsExactly(first, second);
    assertThat(comm.reduce(mine[0], op, 0))
        .isEqualTo(comm.rank() == 0 ? Optional.of(first) : Optional.empty());
    assertThat(comm.reduce(mine, op, 0))
        .isEqualTo(comm.rank() == 0 ? new Pair[] {first, second} : pairs());
    assertThat(mine).isEqualTo(pairs(comm.rank(), comm.rank() + 9));
  }

  @Check(minRanks = 2)
  static void arraysThatDisagreeAreRefused(Comm comm) {
    Record[] mine = comm.rank() == 0 ? new Other[1] : pairs(1);
    assertFails(
        ErrorClass.TYPE,
        () -> {
          if (comm.rank() == 0) {
            comm.gatherv(new double[1], 0);
          } else {
            comm.gatherv(new int[2], 0);
          }
        },
        "double",
        "int");
    assertFails(ErrorClass.TYPE, () -> comm.allgather(mine), "$Other[]", "$Pair[]");
    assertThatThrownBy(() -> comm.allreduce(pairs(new int[1 + comm.rank()]), (left, right) -> left))
        .hasMessageContaining("1 records on rank 0, but 2 on another rank");
  }

  /**
   * Each cell holds its place in the whole box, and so must each cell of a halo that has an owner.
   */
  @Check
  static void aHaloHoldsTheNeighboursCellsWithTheCorners(Comm comm) {
    int[] whole = {15, 6, 5};
    int width = 2;
    boolean[] periodic = {true, false, true};
    try (CartComm grid =
        comm.createCart(CartComm.dimsCreate(comm.size(), 0, 0, 0), periodic).orElseThrow()) {
      int[] lengths = ints(3, axis -> grid.block(axis, whole[axis]).length() + 2 * width);
      int[] tile = new int[lengths[0] * lengths[1] * lengths[2]];
      int[] expected = tile.clone();
      for (int cell = 0; cell < tile.length; cell++) {
        int[] local = {
          cell / lengths[2] / lengths[1], cell / lengths[2] % lengths[1], cell % lengths[2]
        };
        boolean own = true;
        boolean exists = true;
        int place = 0;
        for (int axis = 0; axis < 3; axis++) {
          int global = grid.block(axis, whole[axis]).start() + local[axis] - width;
          own &= local[axis] >= width && local[axis] < lengths[axis] - width;
          exists &= periodic[axis] || (global >= 0 && global < whole[axis]);
          place = place * whole[axis] + Math.floorMod(global, whole[axis]);
        }
        tile[cell] = own ? place : -1;
        expected[cell] = exists ? place : -1;
      }

      grid.exchangeHalo(Buf.of(tile), width, lengths);

      assertThat(tile).isEqualTo(expected);
      assertFails(
          ErrorClass.DIMS,
          () -> grid.exchangeHalo(new double[3][3]),
          "2 dimensions on a grid of 3");
      assertFails(
          ErrorClass.COUNT, () -> grid.exchangeHalo(Buf.of(new int[18]), 1, 2, 3, 3), "at least 3");
      assertFails(
          ErrorClass.COUNT, () -> grid.exchangeHalo(Buf.of(new int[28]), 1, 3, 3, 3), "28 ints");
    }
  }

  @Check(minRanks = 2)
  static void tilesWhoseSidesDoNotFitAreRefused(Comm comm) {
    try (CartComm grid = comm.createCart(new int[] {2, 1}, new boolean[2]).orElse(null)) {
      if (comm.rank() == 0) {
        assertFails(
            ErrorClass.TRUNCATE,
            () -> grid.exchangeHalo(new double[3][3]),
            "24 bytes from rank 1, which sent 32");
      } else if (grid != null) {
        grid.exchangeHalo(new double[3][4]);
      }
    }
  }
}
