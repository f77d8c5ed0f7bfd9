package mpi;

import dev.huddlempi.ErrorClass;
import dev.huddlempi.MpiException;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Makes the dialect's exceptions, from the API's or from its own checks. */
final class MpjErrors {
  private MpjErrors() {}

  static MPIException of(Exception failure) {
    MPIException translated = new MPIException(String.valueOf(failure.getMessage()));
    translated.initCause(failure.getCause());
    return translated;
  }

  /** Makes an error whose message is the program's call and line, followed by the problem. */
  static MPIException of(ErrorClass errorClass, String problem) {
    return of(new MpiException(errorClass, problem));
  }

  /**
   * Runs an API call, and translates its exception. Calls on the message path have their own try
   * block instead, which saves allocating a lambda.
   */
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

  /** Refuses a null argument. {@code what} names it with its article, as in "a datatype". */
  static <T> T nonNull(@Nullable T argument, String what) {
    if (argument == null) {
      throw missing(what);
    }
    return argument;
  }

  private static MPIException missing(String what) {
    return of(ErrorClass.ARG, "was given null for " + what + ".");
  }

  /** Returns the first {@code length} values, because programs often pass a longer array. */
  static int[] first(int length, int @Nullable [] values, String what) {
    int[] all = nonNull(values, "the " + what);
    if (all.length < length) {
      throw of(
          ErrorClass.ARG, "needs " + length + " " + what + ", but was given " + all.length + ".");
    }
    return Arrays.copyOf(all, length);
  }
}
