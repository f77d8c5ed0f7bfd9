package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;

/** Derived types, the units of their bounds, and packing. */
final class Datatypes extends Chapter {
  Datatypes() throws MPIException {}

  @Override
  void check() throws MPIException {
    boundsAreInBaseElements();
    eachConstructorPicksItsElements();
    handlesAreCommittedCopiedAndFreed();
    namesAreThoseOfC();
    packedDataHasNoHeader();
  }

  private void boundsAreInBaseElements() throws MPIException {
    assertBounds(INT, 1, 0, 1);
    assertBounds(MPI.DOUBLE_COMPLEX, 2, 0, 2);
    assertBounds(MPI.FLOAT_COMPLEX, 2, 0, 2);
    assertBounds(MPI.INT2, 8, 0, 8);
    assertBounds(MPI.SHORT_INT, 6, 0, 8);
    assertBounds(MPI.FLOAT_INT, 8, 0, 8);
    assertBounds(MPI.LONG_INT, 12, 0, 16);
    assertBounds(MPI.DOUBLE_INT, 12, 0, 16);
    assertBounds(Datatype.createHVector(2, 1, 16, INT), 2, 0, 5);
    assertBounds(Datatype.createVector(3, 1, -2, INT), 3, -4, 5);
    assertBounds(
        Datatype.createStruct(new int[] {2}, new int[] {4}, new Datatype[] {INT}), 8, 4, 8);
    Datatype resized = Datatype.createResized(INT, 4, 16);
    assertBounds(resized, 1, 1, 4);
    assertThat(List.of(resized.getTrueLb(), resized.getTrueExtent())).containsExactly(0, 1);
  }

  private static void assertBounds(Datatype type, int size, int lb, int extent)
      throws MPIException {
    assertThat(List.of(type.getSize(), type.getLb(), type.getExtent()))
        .containsExactly(size, lb, extent);
  }

  private void eachConstructorPicksItsElements() throws MPIException {
    int[] lengths = {2, 1};
    assertThat(picked(Datatype.createContiguous(2, INT))).containsExactly(0, 1, 2, 3);
    assertThat(picked(Datatype.createVector(2, 1, 3, INT))).containsExactly(0, 3, 4, 7);
    assertThat(picked(Datatype.createHVector(2, 1, 8, INT))).containsExactly(0, 2, 3, 5);
    assertThat(picked(Datatype.createIndexed(lengths, new int[] {3, 1}, INT)))
        .containsExactly(3, 4, 1, 7, 8, 5);
    assertThat(picked(Datatype.createHIndexed(lengths, new int[] {12, 4}, INT)))
        .containsExactly(3, 4, 1, 7, 8, 5);
    assertThat(picked(Datatype.createStruct(lengths, new int[] {0, 12}, new Datatype[] {INT, INT})))
        .containsExactly(0, 1, 3, 4, 5, 7);
    assertThat(picked(Datatype.createResized(INT, 0, 20))).containsExactly(0, 5);
  }

  /** The indexes of the ints that two items cover. */
  private int[] picked(Datatype type) throws MPIException {
    int[] in = new int[16];
    Status status =
        world.sendRecv(table(16, i -> i), 2, committed(type), right, 0, in, 16, INT, left, 0);
    return Arrays.copyOf(in, status.getCount(INT));
  }

  private void handlesAreCommittedCopiedAndFreed() throws MPIException {
    Datatype type = Datatype.createContiguous(2, INT);
    assertError(MPI.ERR_TYPE, () -> world.send(new int[2], 1, type, right, 0), "commit");
    Datatype copy = committed(type).clone();
    type.free();
    assertThat(type.isNull() && MPI.DATATYPE_NULL.isNull()).isTrue();
    assertThat(copy.isNull()).isFalse();
    assertThat(world.pack(new int[2], 1, copy, new byte[8], 0)).isEqualTo(8);
    assertError(MPI.ERR_TYPE, type::getSize);
    assertError(MPI.ERR_TYPE, type::dup);
    assertError(MPI.ERR_TYPE, INT::free);
    assertError(MPI.ERR_COUNT, () -> Datatype.createVector(-1, 1, 1, INT));
    assertError(MPI.ERR_ARG, () -> Datatype.createIndexed(new int[2], new int[1], INT));
  }

  private void namesAreThoseOfC() throws MPIException {
    assertThat(
            List.of(
                MPI.BYTE.getName(),
                MPI.BOOLEAN.getName(),
                MPI.CHAR.getName(),
                INT.getName(),
                MPI.INT2.getName(),
                MPI.PACKED.getName()))
        .containsExactly(
            "MPI_UINT8_T", "MPI_UINT8_T", "MPI_UINT16_T", "MPI_INT32_T", "MPI_2INT", "MPI_PACKED");
    Datatype type = Datatype.createContiguous(1, INT);
    assertThat(type.getName()).isEmpty();
    type.setName("x".repeat(99));
    assertThat(type.getName()).isEqualTo("x".repeat(63));
  }

  private void packedDataHasNoHeader() throws MPIException {
    byte[] packed = new byte[world.packSize(1, INT) + world.packSize(2, MPI.DOUBLE)];
    int position = world.pack(new int[] {rank}, 1, INT, packed, 0);
    assertThat(world.pack(new double[] {0.5, 1.5}, 2, MPI.DOUBLE, packed, position))
        .isEqualTo(20)
        .isEqualTo(packed.length);
    world.sendRecvReplace(packed, 20, MPI.PACKED, right, 0, left, 0);
    int[] word = new int[1];
    double[] reals = new double[2];
    assertThat(world.unpack(packed, world.unpack(packed, 0, word, 1, INT), reals, 2, MPI.DOUBLE))
        .isEqualTo(20);
    assertThat(word).containsExactly(left);
    assertThat(reals).containsExactly(0.5, 1.5);
    assertError(MPI.ERR_TRUNCATE, () -> world.pack(word, 1, INT, packed, 17));
  }
}
