package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.RANK;
import static programs.Ring.SIZE;
import static programs.Ring.WORLD;
import static programs.Ring.array;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.lang.reflect.Array;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntBinaryOperator;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mpi.Datatype;
import mpi.MPI;
import mpi.Op;
import mpi.User_function;

final class ReductionChecks {
  private ReductionChecks() {}

  static void run() {
    List<Datatype> integers = List.of(MPI.BYTE, MPI.CHAR, MPI.SHORT, MPI.INT, MPI.LONG);
    for (Datatype type :
        Stream.concat(integers.stream(), Stream.of(MPI.FLOAT, MPI.DOUBLE)).toList()) {
      folds(type, MPI.SUM, (a, b) -> a + b);
      folds(type, MPI.PROD, (a, b) -> a * b);
      folds(type, MPI.MAX, Math::max);
      folds(type, MPI.MIN, Math::min);
    }
    for (Datatype type : integers) {
      folds(type, MPI.BAND, (a, b) -> a & b);
      folds(type, MPI.BOR, (a, b) -> a | b);
      folds(type, MPI.BXOR, (a, b) -> a ^ b);
    }
    folds(MPI.BOOLEAN, MPI.LAND, (a, b) -> a & b);
    folds(MPI.BOOLEAN, MPI.LOR, (a, b) -> a | b);
    folds(MPI.BOOLEAN, MPI.LXOR, (a, b) -> a ^ b);
    userFunctions();
    pairs();

    byte[] signed = {(byte) (RANK == 0 ? -1 : 1)};
    WORLD.Allreduce(signed, 0, signed, 0, 1, MPI.BYTE, MPI.MIN);
    assertThat(signed).containsExactly(-1);
    refuses(
        () -> WORLD.Allreduce(new double[1], 0, new double[1], 0, 1, MPI.DOUBLE, MPI.BAND),
        "BAND",
        "double");
    refuses(
        () -> WORLD.Allreduce(new Object[1], 0, new Object[1], 0, 1, MPI.OBJECT, MPI.SUM),
        "SUM",
        "MPI.OBJECT");
    refuses(() -> WORLD.Scan(ints(1), 0, ints(1), 0, 1, MPI.INT, null), "null for an operation");
  }

  private static int operand(int rank, int item) {
    return 1 + (rank * 3 + item * item) % 5;
  }

  private static int fold(int ranks, int item, IntBinaryOperator op) {
    return IntStream.range(0, ranks).map(rank -> operand(rank, item)).reduce(op).orElseThrow();
  }

  /** Every form, from offset 1 to offset 2, within one array and between two. */
  private static void folds(Datatype type, Op op, IntBinaryOperator model) {
    int root = SIZE / 2;
    int[] counts = ints(SIZE + 1, rank -> rank == 0 ? 2 : rank == SIZE - 1 ? 1 : 0);
    gives(
        type,
        (in, out) -> WORLD.Allreduce(in, 1, out, 2, 3, type, op),
        3,
        item -> fold(SIZE, item, model));
    gives(
        type,
        (in, out) -> WORLD.Scan(in, 1, out, 2, 3, type, op),
        3,
        item -> fold(RANK + 1, item, model));
    gives(
        type,
        (in, out) -> WORLD.Reduce(in, 1, RANK == root ? out : null, 2, 3, type, op, root),
        RANK == root ? 3 : 0,
        item -> fold(SIZE, item, model));
    gives(
        type,
        (in, out) -> WORLD.Reduce_scatter(in, 1, out, 2, counts, type, op),
        counts[RANK],
        item -> fold(SIZE, RANK == 0 ? item : 2, model));
  }

  private static void gives(
      Datatype type, BiConsumer<Object, Object> call, int items, IntUnaryOperator item) {
    int[] before = ints(6, i -> operand(RANK, i - 1));
    Object expected =
        array(type, ints(6, i -> i >= 2 && i < 2 + items ? item.applyAsInt(i - 2) : before[i]));
    Object in = array(type, before);
    Object out = array(type, before);
    call.accept(in, out);
    assertThat(out).isEqualTo(expected);
    assertThat(in).isEqualTo(array(type, before));
    call.accept(in, in);
    assertThat(in).isEqualTo(expected);
  }

  private static Op userOp(Datatype expected, int extent, IntBinaryOperator op, int... positions) {
    return new Op(
        new User_function() {
          @Override
          public void Call(
              Object in, int inOffset, Object inOut, int offset, int count, Datatype type) {
            assertThat(type).isSameAs(expected);
            assertThat(ints(inOffset, offset)).containsOnly(-Math.min(0, type.Lb()));
            for (int item = 0; item < count; item++) {
              for (int position : positions) {
                int at = offset + item * extent + position;
                System.arraycopy(
                    array(type, op.applyAsInt(number(in, at), number(inOut, at))), 0, inOut, at, 1);
              }
            }
          }
        },
        true);
  }

  private static int number(Object array, int at) {
    return array instanceof String[] texts
        ? Integer.parseInt(texts[at].substring(1))
        : (int) Array.getDouble(array, at);
  }

  private static void userFunctions() {
    IntBinaryOperator digits = (a, b) -> 10 * a + b;
    for (Datatype base : List.of(MPI.INT, MPI.DOUBLE, MPI.OBJECT)) {
      folds(base, userOp(base, 1, digits, 0), digits);
      for (int stride : ints(2, -2)) {
        Datatype type = Datatype.Vector(2, 1, stride, base);
        Op op = userOp(type, 3, digits, 0, stride);
        Object data = array(base, ints(6, i -> operand(RANK, i)));
        WORLD.Allreduce(data, -type.Lb(), data, -type.Lb(), 2, type, op);
        assertThat(data)
            .isEqualTo(
                array(base, ints(6, i -> i % 3 == 1 ? operand(RANK, i) : fold(SIZE, i, digits))));
        op.free();
      }
    }
  }

  private static void pairs() {
    int last = SIZE - 1;
    for (Datatype type : List.of(MPI.SHORT2, MPI.INT2, MPI.LONG2, MPI.FLOAT2, MPI.DOUBLE2)) {
      Object in = array(type, 0, RANK + 5, RANK, 7, last - RANK);
      Object out = array(type, 0, 0, 0, 0);
      WORLD.Allreduce(in, 1, out, 0, 2, type, MPI.MAXLOC);
      assertThat(out).isEqualTo(array(type, last + 5, last, 7, 0));
      WORLD.Allreduce(in, 1, out, 0, 2, type, MPI.MINLOC);
      assertThat(out).isEqualTo(array(type, 5, 0, 7, 0));
      WORLD.Allreduce(in, 1, out, 0, 2, type, MPI.MAX);
      assertThat(out).isEqualTo(array(type, last + 5, last, 7, last));
    }
  }
}
