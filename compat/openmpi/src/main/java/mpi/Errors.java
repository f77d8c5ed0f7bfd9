package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the dialect's own errors, and guards the calls that belong to no communicator. */
final class Errors {
  private Errors() {}

  /** The problem continues a sentence whose subject is the program's call. */
  static MpiException of(ErrorClass errorClass, String problem) {
    return new MpiException(errorClass, problem);
  }

  /** Notes a harmless breach of the standard, which Open MPI accepts and {@code --check} names. */
  static void breach(String problem) {
    Extensions.breach(problem);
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
