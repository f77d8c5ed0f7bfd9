package dev.huddlempi;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the ranks of a collective call on a file in step: what fails at one rank throws at all, so
 * that none is left waiting. Each method returns only once every rank has called it.
 */
final class Accord {
  private final Comm comm;

  Accord(Comm comm) {
    this.comm = comm;
  }

  /** Starts a call, and checks that the other ranks are in the same one. */
  void enter(String call) {
    if (!isSame(call.hashCode())) {
      throw new MpiException(
          ErrorClass.NOT_SAME,
          "meets another collective call on "
              + comm
              + ". All its ranks must make the same calls in the same order.");
    }
  }

  /** Values are compared by their text, which must not depend on the process. */
  void requireSame(String what, Object value) {
    String text = value.toString();
    if (!isSame(value instanceof Long number ? number : text.hashCode())) {
      throw new MpiException(
          ErrorClass.NOT_SAME,
          "needs the same "
              + what
              + " at every rank, and this one's, "
              + text
              + ", is not everyone's.");
    }
  }

  private boolean isSame(long value) {
    long[] extremes = {value, ~value};
    comm.allreduce(Buf.IN_PLACE, Buf.of(extremes), Op.MAX);
    return extremes[0] == ~extremes[1];
  }

  <T> T get(Supplier<T> step) {
    T result;
    try {
      result = step.get();
    } catch (MpiException failure) {
      share(failure);
      throw failure;
    }
    share(null);
    return result;
  }

  void run(Runnable step) {
    get(
        () -> {
          step.run();
          return true;
        });
  }

  void runAtRankZero(Runnable step) {
    run(comm.rank() == 0 ? step : () -> {});
  }

  /** A rank that has not failed itself throws the error of the first that has. */
  private void share(@Nullable MpiException own) {
    int first = comm.allreduce(own == null ? comm.size() : comm.rank(), Op.MIN);
    if (first == comm.size()) {
      return;
    }
    int kind = comm.bcast(own == null ? 0 : own.errorClass().ordinal(), first);
    String message = comm.objects().bcast(own == null ? null : own.getMessage(), first);
    if (own == null) {
      throw new MpiException(ErrorClass.values()[kind], "fails along with " + message);
    }
  }
}
