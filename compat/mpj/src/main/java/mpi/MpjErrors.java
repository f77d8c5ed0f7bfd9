package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import java.util.Arrays;
import java.util.function.Supplier;
import mpjbuf.BufferException;
import org.jspecify.annotations.Nullable;

/** Makes the dialect's exceptions, from the API's or from its own checks. */
final class MpjErrors {
  private MpjErrors() {}

  static MPIException of(MpiException failure) {
    return withCause(failure, failure.getCause());
  }

  static MPIException of(BufferException failure) {
    return withCause(failure, failure.getCause());
  }

  /** The problem continues a sentence whose subject is the call. */
  static MPIException of(ErrorClass errorClass, String problem) {
    return of(new MpiException(errorClass, problem));
  }

  /**
   * Notes a harmless breach of the standard, which MPJ Express accepts and {@code --check} names.
   */
  static void breach(String problem) {
    Extensions.breach(problem);
  }

  private static MPIException withCause(Exception failure, @Nullable Throwable cause) {
    MPIException translated = new MPIException(String.valueOf(failure.getMessage()));
    translated.initCause(cause);
    return translated;
  }

  /** For calls that are not worth a try block of their own. */
  static <T extends @Nullable Object> T get(Supplier<T> call) {
    try {
      return call.get();
    } catch (MpiException failure) {
      throw of(failure);
    }
  }

  static void run(Runnable call) {
    try {
      call.run();
    } catch (MpiException failure) {
      throw of(failure);
    }
  }

  /** {@code what} has its article, as in "a datatype". */
  static <T> T given(@Nullable T argument, String what) {
    if (argument == null) {
      throw missing(what);
    }
    return argument;
  }

  private static MPIException missing(String what) {
    return of(ErrorClass.ARG, "was given null for " + what + ".");
  }

  /** The start of an array, which programs often allocate longer than it needs to be. */
  static int[] first(int length, int @Nullable [] values, String what) {
    int[] all = given(values, "the " + what);
    if (all.length < length) {
      throw of(
          ErrorClass.ARG, "needs " + length + " " + what + ", but was given " + all.length + ".");
    }
    return Arrays.copyOf(all, length);
  }
}
