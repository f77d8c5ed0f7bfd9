package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.UserFunction;

/** The collectives that reduce, with a send buffer and in place. */
final class Reductions extends TwoForms {

  Reductions(boolean nonblocking) throws MPIException {
    super(nonblocking);
  }

  @Override
  void check() throws MPIException {
    for (int root = 0; root < size; root++) {
      reduce(root);
    }
    allReduce();
    reduceScatter();
    reduceScatterBlock();
    scan();
    exScan();
    userFunctionsGetArraysInRankOrder();
  }

  private int[] operand(int length) {
    return table(length, i -> (rank + 1) * (i + 1));
  }

  /** Part of the sum of the first ranks' operands. */
  private static int[] sum(int ranks, int start, int length) {
    return table(length, i -> ranks * (ranks + 1) / 2 * (start + i + 1));
  }

  private void reduce(int root) throws MPIException {
    IntBuffer out = rank == root ? ints(blank(3)) : null;
    IntBuffer both = ints(operand(3));
    either(
        () -> world.reduce(both, out, 3, INT, MPI.SUM, root),
        () -> world.iReduce(both, out, 3, INT, MPI.SUM, root));
    either(
        () -> world.reduce(both, 3, INT, MPI.SUM, root),
        () -> world.iReduce(both, 3, INT, MPI.SUM, root));
    assertHolds(both, rank == root ? sum(size, 0, 3) : operand(3));
    if (rank == root) {
      assertHolds(out, sum(size, 0, 3));
    }
  }

  private void allReduce() throws MPIException {
    IntBuffer out = ints(blank(3));
    IntBuffer both = ints(operand(3));
    IntBuffer shared = ints(operand(3));
    either(
        () -> world.allReduce(both, out, 3, INT, MPI.SUM),
        () -> world.iAllReduce(both, out, 3, INT, MPI.SUM));
    either(
        () -> world.allReduce(both, 3, INT, MPI.SUM),
        () -> world.iAllReduce(both, 3, INT, MPI.SUM));
    either(
        () -> world.allReduce(shared, shared, 3, INT, MPI.SUM),
        () -> world.iAllReduce(shared, shared, 3, INT, MPI.SUM));
    either(
        () -> world.allReduce(null, null, 0, INT, MPI.SUM),
        () -> world.iAllReduce(null, null, 0, INT, MPI.SUM));
    for (IntBuffer result : List.of(out, both, shared)) {
      assertHolds(result, sum(size, 0, 3));
    }
  }

  private void reduceScatter() throws MPIException {
    int[] counts = table(size + 1, peer -> peer + 1);
    int[] expected = sum(size, rank * (rank + 1) / 2, rank + 1);
    IntBuffer out = ints(blank(rank + 1));
    IntBuffer both = ints(operand(size * (size + 1) / 2));
    either(
        () -> world.reduceScatter(both, out, counts, INT, MPI.SUM),
        () -> world.iReduceScatter(both, out, counts, INT, MPI.SUM));
    either(
        () -> world.reduceScatter(both, counts, INT, MPI.SUM),
        () -> world.iReduceScatter(both, counts, INT, MPI.SUM));
    assertHolds(out, expected);
    assertThat(contents(both)).startsWith(expected);
  }

  private void reduceScatterBlock() throws MPIException {
    IntBuffer out = ints(blank(2));
    IntBuffer both = ints(operand(2 * size));
    either(
        () -> world.reduceScatterBlock(both, out, 2, INT, MPI.SUM),
        () -> world.iReduceScatterBlock(both, out, 2, INT, MPI.SUM));
    either(
        () -> world.reduceScatterBlock(both, 2, INT, MPI.SUM),
        () -> world.iReduceScatterBlock(both, 2, INT, MPI.SUM));
    assertHolds(out, sum(size, 2 * rank, 2));
    assertThat(contents(both)).startsWith(sum(size, 2 * rank, 2));
  }

  private void scan() throws MPIException {
    IntBuffer out = ints(blank(2));
    IntBuffer both = ints(operand(2));
    either(
        () -> world.scan(both, out, 2, INT, MPI.SUM),
        () -> world.iScan(both, out, 2, INT, MPI.SUM));
    either(() -> world.scan(both, 2, INT, MPI.SUM), () -> world.iScan(both, 2, INT, MPI.SUM));
    assertHolds(out, sum(rank + 1, 0, 2));
    assertHolds(both, sum(rank + 1, 0, 2));
  }

  private void exScan() throws MPIException {
    IntBuffer out = rank == 0 ? null : ints(blank(2));
    IntBuffer both = ints(operand(2));
    either(
        () -> world.exScan(both, out, 2, INT, MPI.SUM),
        () -> world.iExScan(both, out, 2, INT, MPI.SUM));
    either(() -> world.exScan(both, 2, INT, MPI.SUM), () -> world.iExScan(both, 2, INT, MPI.SUM));
    if (rank > 0) {
      assertHolds(out, sum(rank, 0, 2));
      assertHolds(both, sum(rank, 0, 2));
    }
  }

  private void userFunctionsGetArraysInRankOrder() throws MPIException {
    Datatype pair = committed(Datatype.createContiguous(2, INT));
    Op digits =
        new Op(
            new UserFunction() {
              @Override
              public void call(Object inVec, Object inOutVec, int count, Datatype datatype) {
                assertThat(datatype).isSameAs(pair);
                int[] in = (int[]) inVec;
                int[] inOut = (int[]) inOutVec;
                assertThat(inOut).hasSize(2 * count);
                // An item is a number and 10 to the power of its length.
                for (int i = 0; i < 2 * count; i += 2) {
                  inOut[i] += in[i] * inOut[i + 1];
                  inOut[i + 1] *= in[i + 1];
                }
              }
            },
            false);
    assertThat(digits.isNull()).isTrue();
    assertThat(digits.isCommutative()).isFalse();
    IntBuffer total = ints(rank + 1, 10, 9, 10);
    IntBuffer prefix = ints(0, 0);
    either(
        () -> world.scan(total, prefix, 1, pair, digits),
        () -> world.iScan(total, prefix, 1, pair, digits));
    either(
        () -> world.allReduce(total, 2, pair, digits),
        () -> world.iAllReduce(total, 2, pair, digits));
    assertThat(prefix.get(0)).hasToString("1234567".substring(0, rank + 1));
    assertThat(total.get(0)).hasToString("1234567".substring(0, size));
    assertThat(total.get(2)).hasToString("9".repeat(size));
    assertThat(digits.isNull()).isFalse();
    digits.free();
    assertError(MPI.ERR_OP, () -> world.allReduce(new int[1], 1, INT, digits), "freed");
    assertError(MPI.ERR_OP, () -> world.iScan(direct(1), 1, INT, digits), "freed");
    assertThat(digits.isNull()).isTrue();
  }
}
