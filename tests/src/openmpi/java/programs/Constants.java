package programs;

import static org.assertj.core.api.Assertions.assertThat;

import mpi.Count;
import mpi.MPI;
import mpi.MPIException;

/** The values that programs print, or write out as numbers. */
final class Constants extends Chapter {
  Constants() throws MPIException {}

  @Override
  void check() throws MPIException {
    valuesAreThoseOfOpenMpi();
    countsCompareByValue();
    programsCanMakeExceptions();
  }

  private void valuesAreThoseOfOpenMpi() {
    assertThat(
            new int[] {
              MPI.ANY_SOURCE,
              MPI.ANY_TAG,
              MPI.PROC_NULL,
              MPI.ROOT,
              MPI.UNDEFINED,
              MPI.KEYVAL_INVALID
            })
        .containsExactly(-1, -1, -2, -4, -32766, -1);
    assertThat(
            new int[] {
              MPI.THREAD_MULTIPLE,
              MPI.UNEQUAL,
              MPI.DIST_GRAPH,
              MPI.WIN_DISP_UNIT,
              MPI.MODE_SEQUENTIAL,
              MPI.MODE_NOSUCCEED
            })
        .containsExactly(3, 3, 3, 9, 256, 16);
    assertThat(
            new int[] {
              MPI.ERR_BUFFER,
              MPI.ERR_TRUNCATE,
              MPI.ERR_PENDING,
              MPI.ERR_KEYVAL,
              MPI.ERR_WIN,
              MPI.ERR_LASTCODE
            })
        .containsExactly(1, 15, 19, 36, 53, 92);
  }

  private void countsCompareByValue() {
    Count count = new Count(1);
    count.setCount(1L << 40);
    assertThat(count.getCount()).isEqualTo(1L << 40);
    assertThat(count.equals(new Count(1L << 40))).isTrue();
    assertThat(count.equals(new Count(0))).isFalse();
    assertThat(count.compareTo(new Count(0))).isPositive();
  }

  private void programsCanMakeExceptions() {
    assertThat(new MPIException("mine")).hasMessage("mine");
    Throwable cause = new Error();
    assertThat(new MPIException(cause).getCause()).isSameAs(cause);
  }
}
