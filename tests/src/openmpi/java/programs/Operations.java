package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.DoubleComplex;
import mpi.DoubleInt;
import mpi.FloatComplex;
import mpi.FloatInt;
import mpi.Int2;
import mpi.LongInt;
import mpi.MPI;
import mpi.MPIException;
import mpi.Op;
import mpi.ShortInt;
import mpi.UserFunction;

/** The predefined operations on each kind of type, and the forms of a user function. */
final class Operations extends Chapter {
  Operations() throws MPIException {}

  @Override
  void check() throws MPIException {
    predefinedOperationsCompute();
    bytesAreUnsignedAndBooleansTakeBitwiseOperations();
    pairsLocateExtremes();
    floatComplexViewsAreLive();
    doubleComplexViewsAreLive();
    userFunctionsGetBuffersThatSpanTheirItems();
    booleansGoStraightToArrays();
  }

  private void predefinedOperationsCompute() throws MPIException {
    Op[] ops = {
      MPI.MAX, MPI.MIN, MPI.SUM, MPI.PROD, MPI.LAND, MPI.BAND, MPI.LOR, MPI.BOR, MPI.LXOR, MPI.BXOR
    };
    int[] results = new int[ops.length];
    for (int i = 0; i < ops.length; i++) {
      int[] inOut = {6};
      Comm.reduceLocal(new int[] {3}, inOut, 1, INT, ops[i]);
      results[i] = inOut[0];
    }
    assertThat(results).containsExactly(6, 3, 9, 18, 1, 2, 1, 7, 0, 5);
    assertThat(ops).allMatch(Op::isCommutative).noneMatch(Op::isNull);
    assertError(MPI.ERR_OP, MPI.SUM::free);
    assertError(MPI.ERR_OP, () -> world.allReduce(new int[1], 1, INT, MPI.REPLACE));
    assertError(
        MPI.ERR_OP,
        () -> world.allReduce(new double[1], 1, MPI.DOUBLE, MPI.BAND),
        "BAND",
        "double");
  }

  private void bytesAreUnsignedAndBooleansTakeBitwiseOperations() throws MPIException {
    byte[] bytes = {(byte) (rank == 0 ? 200 : 100)};
    world.allReduce(bytes, 1, MPI.BYTE, MPI.MAX);
    assertThat(bytes).containsExactly(200);
    for (Op op : List.of(MPI.LAND, MPI.BAND)) {
      boolean[] flags = {true, rank > 0};
      world.allReduce(flags, 2, MPI.BOOLEAN, op);
      assertThat(flags).containsExactly(true, false);
    }
  }

  private void pairsLocateExtremes() throws MPIException {
    assertLocated(MPI.MINLOC, 5, 0);
    assertLocated(MPI.MAXLOC, 5 + (size - 1) / 2, (size - 1) / 2 * 2);
    int[] pair = {-rank, rank};
    world.allReduce(pair, 1, MPI.INT2, MPI.MINLOC);
    assertThat(pair).containsExactly(1 - size, size - 1);
  }

  private void assertLocated(Op op, int extreme, int owner) throws MPIException {
    int value = 5 + rank / 2;
    Int2.Data int2 = MPI.int2.getData(MPI.newByteBuffer(32), 1);
    int2.putValue(value);
    int2.putIndex(rank);
    world.allReduce(int2.getBuffer(), 1, MPI.INT2, op);
    ShortInt.Data shortInt = MPI.shortInt.getData(MPI.newByteBuffer(32), 1);
    shortInt.putValue((short) value);
    shortInt.putIndex(rank);
    world.allReduce(shortInt.getBuffer(), 1, MPI.SHORT_INT, op);
    LongInt.Data longInt = MPI.longInt.getData(MPI.newByteBuffer(32), 1);
    longInt.putValue(value);
    longInt.putIndex(rank);
    world.allReduce(longInt.getBuffer(), 1, MPI.LONG_INT, op);
    FloatInt.Data floatInt = MPI.floatInt.getData(MPI.newByteBuffer(32), 1);
    floatInt.putValue(value);
    floatInt.putIndex(rank);
    world.allReduce(floatInt.getBuffer(), 1, MPI.FLOAT_INT, op);
    DoubleInt.Data doubleInt = MPI.doubleInt.getData(MPI.newByteBuffer(32), 1);
    doubleInt.putValue(value);
    doubleInt.putIndex(rank);
    world.allReduce(doubleInt.getBuffer(), 1, MPI.DOUBLE_INT, op);
    assertThat(
            new double[] {
              int2.getValue(),
              shortInt.getValue(),
              longInt.getValue(),
              floatInt.getValue(),
              doubleInt.getValue()
            })
        .containsOnly(extreme);
    assertThat(
            new int[] {
              int2.getIndex(),
              shortInt.getIndex(),
              longInt.getIndex(),
              floatInt.getIndex(),
              doubleInt.getIndex()
            })
        .containsOnly(owner);
  }

  private void floatComplexViewsAreLive() throws MPIException {
    float[] array = {1, 2, 0, 0};
    FloatComplex second = FloatComplex.get(array, 1);
    second.putReal(3);
    second.putImag(4);
    Comm.reduceLocal(array, second.getBuffer(), 1, MPI.FLOAT_COMPLEX, MPI.PROD);
    assertThat(array).containsExactly(1, 2, -5, 10);
    ByteBuffer bytes = MPI.newByteBuffer(32);
    world.allReduce(array, bytes, 2, MPI.FLOAT_COMPLEX, MPI.SUM);
    assertThat(
            new float[] {
              FloatComplex.get(array).getReal(),
              FloatComplex.get(bytes).getImag(),
              FloatComplex.get(bytes, 1).getReal(),
              FloatComplex.get(FloatComplex.get(bytes.asFloatBuffer(), 1).getBuffer()).getImag()
            })
        .containsExactly(1, 2 * size, -5 * size, 10 * size);
  }

  private void doubleComplexViewsAreLive() throws MPIException {
    double[] array = {1, 2, 0, 0};
    DoubleComplex second = DoubleComplex.get(array, 1);
    second.putReal(3);
    second.putImag(4);
    Comm.reduceLocal(array, second.getBuffer(), 1, MPI.DOUBLE_COMPLEX, MPI.PROD);
    assertThat(array).containsExactly(1, 2, -5, 10);
    ByteBuffer bytes = MPI.newByteBuffer(32);
    world.allReduce(array, bytes, 2, MPI.DOUBLE_COMPLEX, MPI.SUM);
    assertThat(
            new double[] {
              DoubleComplex.get(array).getReal(),
              DoubleComplex.get(bytes).getImag(),
              DoubleComplex.get(bytes, 1).getReal(),
              DoubleComplex.get(DoubleComplex.get(bytes.asDoubleBuffer(), 1).getBuffer()).getImag()
            })
        .containsExactly(1, 2 * size, -5 * size, 10 * size);
  }

  private void userFunctionsGetBuffersThatSpanTheirItems() throws MPIException {
    Op subtract =
        new Op(
            new UserFunction() {
              @Override
              public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
                  throws MPIException {
                assertThat(List.of(in.remaining(), inOut.capacity())).containsOnly(16 * count);
                for (int i = 0; i < count; i++) {
                  DoubleInt.Data lower = MPI.doubleInt.getData(in, i);
                  DoubleInt.Data upper = MPI.doubleInt.getData(inOut, i);
                  upper.putValue(lower.getValue() - upper.getValue());
                }
              }
            },
            true);
    ByteBuffer items = MPI.newByteBuffer(32).putDouble(16, 1);
    world.allReduce(items, 2, MPI.DOUBLE_INT, subtract);
    assertThat(items.getDouble(16)).isEqualTo(2 - size);
  }

  private void booleansGoStraightToArrays() throws MPIException {
    Op differ =
        new Op(
            new UserFunction() {
              @Override
              public void call(ByteBuffer in, ByteBuffer inOut, int count, Datatype datatype)
                  throws MPIException {
                throw new MPIException("not for bytes");
              }

              @Override
              public void call(Object inVec, Object inOutVec, int count, Datatype datatype) {
                ((boolean[]) inOutVec)[0] ^= ((boolean[]) inVec)[0];
              }
            },
            true);
    boolean[] parity = {true};
    world.allReduce(parity, 1, MPI.BOOLEAN, differ);
    assertThat(parity).containsExactly(size % 2 == 1);
    assertError(
        MPI.ERR_OP,
        () -> Comm.reduceLocal(new int[1], new int[1], 1, INT, differ),
        "not for bytes");
    Op empty = new Op(new UserFunction() {}, true);
    assertThatThrownBy(() -> Comm.reduceLocal(new int[1], new int[1], 1, INT, empty))
        .isInstanceOf(UnsupportedOperationException.class);
  }
}
