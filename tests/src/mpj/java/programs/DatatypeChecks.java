package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.LEFT;
import static programs.Ring.RANK;
import static programs.Ring.RIGHT;
import static programs.Ring.WORLD;
import static programs.Ring.array;
import static programs.Ring.baseTypes;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.util.Arrays;
import mpi.Datatype;
import mpi.MPI;
import mpi.Status;

final class DatatypeChecks {
  private DatatypeChecks() {}

  static void run() {
    assertThat(baseTypes())
        .extracting(Datatype::getType)
        .containsExactly(1, 2, 3, 4, 5, 6, 7, 8, 12);
    assertThat(baseTypes())
        .extracting(Datatype::getByteSize)
        .containsExactly(1, 2, 2, 1, 4, 8, 4, 8, 0);
    assertThat(MPI.PACKED.baseType).isEqualTo(9);
    for (Datatype base : baseTypes()) {
      layouts(base);
    }
    has(MPI.INT2, 2, 0, 2);
    has(MPI.UB, 0, 0, 0);
    has(Datatype.Hvector(2, 1, 5, MPI.INT2), 4, 0, 7);
    has(Datatype.Vector(3, 2, -4, MPI.INT2), 12, -16, 4);
    assertThat(Datatype.Contiguous(3, MPI.DOUBLE2).getByteSize()).isEqualTo(48);
    markers();

    refuses(
        () -> Datatype.Struct(ints(1, 1), ints(0, 1), new Datatype[] {MPI.INT, MPI.LONG}),
        "Struct",
        "MPI.INT",
        "MPI.LONG");
    refuses(() -> Datatype.Contiguous(-1, MPI.INT), "count of -1");
    refuses(() -> Datatype.Indexed(ints(1, 1), ints(0), MPI.INT), "needs 2 displacements");
    refuses(() -> Datatype.Vector(1 << 20, 1, 1 << 20, MPI.INT), "at most 2147483647");
    refuses(() -> Datatype.Contiguous(2, MPI.PACKED), "MPI.PACKED");
  }

  private static void has(Datatype type, int size, int lower, int upper) {
    assertThat(ints(type.Size(), type.Lb(), type.Ub(), type.Extent()))
        .containsExactly(size, lower, upper, upper - lower);
  }

  private static void layouts(Datatype base) {
    Datatype two = Datatype.Contiguous(2, base);
    two.Commit();
    two.free();
    picks(base, two, 0, 1, 2, 3);
    picks(base, Datatype.Vector(2, 1, 2, two), 0, 1, 4, 5, 6, 7, 10, 11);
    picks(base, Datatype.Hvector(2, 1, 3, two), 0, 1, 3, 4, 5, 6, 8, 9);
    picks(base, Datatype.Vector(2, 1, -3, base), 0, -3, 4, 1);
    picks(base, Datatype.Indexed(ints(1, 0, 1), ints(2, 9, 1), two), 4, 5, 2, 3, 8, 9, 6, 7);
    picks(base, Datatype.Hindexed(ints(1, 1), ints(3, 0), two), 3, 4, 0, 1, 8, 9, 5, 6);
    picks(
        base,
        Datatype.Struct(
            ints(1, 1, 1, 1), ints(-1, 3, 0, 6), new Datatype[] {MPI.LB, two, base, MPI.UB}),
        3,
        4,
        0,
        10,
        11,
        7);

    Datatype nothing = Datatype.Contiguous(0, base);
    has(nothing, 0, 0, 0);
    Status status = WORLD.Sendrecv_replace(array(base, 1), 0, 100, nothing, RIGHT, 0, LEFT, 0);
    assertThat(ints(status.Get_count(nothing), status.Get_elements(nothing)))
        .containsExactly(100, MPI.UNDEFINED);
  }

  /** Two items of the type lie at these positions, whether sent or received. */
  private static void picks(Datatype base, Datatype type, int... positions) {
    int origin = 4;
    int[] picked = ints(positions.length, i -> origin + positions[i]);
    Object packed = array(base, new int[picked.length]);
    WORLD.Sendrecv(
        array(base, ints(20, i -> i)),
        origin,
        2,
        type,
        RIGHT,
        0,
        packed,
        0,
        picked.length,
        base,
        LEFT,
        0);
    assertThat(packed).isEqualTo(array(base, picked));

    Object spread = array(base, new int[20]);
    Status status =
        WORLD.Sendrecv(packed, 0, picked.length, base, RIGHT, 0, spread, origin, 2, type, LEFT, 0);
    assertThat(spread)
        .isEqualTo(
            array(base, ints(20, i -> Arrays.stream(picked).anyMatch(at -> at == i) ? i : 0)));
    assertThat(ints(status.count, status.Get_count(type), status.Get_elements(type)))
        .containsExactly(2, 2, picked.length);
    refuses(() -> WORLD.Send(spread, 19, 2, type, RANK, 0), "holds 20");
  }

  private static void markers() {
    Datatype upper = Datatype.Struct(ints(4, 1), ints(3, 5), new Datatype[] {MPI.INT, MPI.UB});
    Datatype lower = Datatype.Struct(ints(1, 1), ints(-2, 1), new Datatype[] {MPI.LB, MPI.INT});
    Datatype both = Datatype.Struct(ints(1, 1), ints(-2, 7), new Datatype[] {MPI.LB, MPI.UB});
    has(upper, 4, 3, 5);
    has(lower, 1, -2, 2);
    has(both, 0, -2, 7);
    has(Datatype.Contiguous(3, upper), 12, 3, 9);
    has(Datatype.Contiguous(2, both), 0, -2, 16);
    has(
        Datatype.Struct(ints(1, 1, 1), ints(0, -9, 40), new Datatype[] {upper, MPI.INT, MPI.INT}),
        6,
        -9,
        5);
    has(
        Datatype.Struct(ints(1, 1, 1), ints(0, -9, 40), new Datatype[] {lower, MPI.INT, MPI.INT}),
        3,
        -2,
        41);
  }
}
