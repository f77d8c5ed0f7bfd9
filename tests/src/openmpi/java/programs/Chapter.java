package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.IntBuffer;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import mpi.Datatype;
import mpi.Intracomm;
import mpi.MPI;
import mpi.MPIException;
import mpi.Status;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Checks of one part of the dialect, which every rank runs under ERRORS_RETURN. */
abstract class Chapter {
  static final Datatype INT = MPI.INT;
  static final int UNTOUCHED = -7;

  final Intracomm world = MPI.COMM_WORLD;
  final int rank = world.getRank();
  final int size = world.getSize();
  final int right = (rank + 1) % size;
  final int left = (rank + size - 1) % size;

  Chapter() throws MPIException {}

  abstract void check() throws MPIException;

  static IntBuffer direct(int... values) {
    return MPI.newIntBuffer(values.length).put(values);
  }

  static int[] table(int length, IntUnaryOperator entry) {
    return IntStream.range(0, length).map(entry).toArray();
  }

  static int[] blank(int length) {
    return table(length, i -> UNTOUCHED);
  }

  static int[] contents(IntBuffer buffer) {
    return table(buffer.capacity(), buffer.duplicate().clear()::get);
  }

  static Datatype committed(Datatype type) throws MPIException {
    type.commit();
    return type;
  }

  static void assertError(int errorClass, ThrowingCallable call, String... texts) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            MPIException.class,
            error -> {
              assertThat(error.getErrorClass()).as("class of %s", error).isEqualTo(errorClass);
              assertThat(error.getErrorCode()).isEqualTo(errorClass);
              for (String text : texts) {
                assertThat(error).hasMessageContaining(text);
              }
            });
  }

  static void assertStatus(Status status, int source, int tag, int count) throws MPIException {
    assertThat(
            List.of(status.getSource(), status.getTag(), status.getCount(INT), status.getError()))
        .containsExactly(source, tag, count, 0);
  }
}
