package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Makes the errors that the dialect itself detects. It also runs the calls that belong to no
 * communicator, whose errors go to COMM_WORLD's handler.
 */
final class Errors {
  private Errors() {}

  /** Makes an error whose message is the program's call and line, followed by the problem. */
  static MpiException of(ErrorClass errorClass, String problem) {
    return new MpiException(errorClass, problem);
  }

  static MpiException nullHandle(ErrorClass errorClass, String what) {
    return of(errorClass, "was given " + what + " that is null or has been freed.");
  }

  static MPIException raise(MpiException error) {
    return MPI.COMM_WORLD.raise(error);
  }

  static <T extends @Nullable Object> T call(Supplier<T> body) throws MPIException {
    return MPI.COMM_WORLD.call(body);
  }

  static void run(Runnable body) throws MPIException {
    MPI.COMM_WORLD.run(body);
  }

  /** For {@code clone}, which cannot throw a checked exception. */
  static IllegalStateException unchecked(MPIException error) {
    return new IllegalStateException(error.getMessage(), error);
  }
}
