package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import mpi.MPIException;
import mpi.Request;

/** Checks that run once on the blocking collectives, and once on the nonblocking ones. */
abstract class TwoForms extends Chapter {
  private final boolean nonblocking;

  interface Blocking {
    void run() throws MPIException;
  }

  interface Nonblocking {
    Request start() throws MPIException;
  }

  TwoForms(boolean nonblocking) throws MPIException {
    this.nonblocking = nonblocking;
  }

  /** On the heap, where the form allows that. */
  final IntBuffer ints(int... values) {
    return nonblocking ? direct(values) : IntBuffer.wrap(values.clone());
  }

  final void either(Blocking blocking, Nonblocking starter) throws MPIException {
    if (nonblocking) {
      starter.start().waitFor();
    } else {
      blocking.run();
    }
  }

  static void assertHolds(IntBuffer buffer, int... values) {
    assertThat(contents(buffer)).isEqualTo(values);
  }
}
