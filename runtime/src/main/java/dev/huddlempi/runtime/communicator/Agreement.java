package dev.huddlempi.runtime.communicator;

import dev.huddlempi.runtime.error.ErrorKind;
import java.util.function.Supplier;

/**
 * Makes a step of a collective call fail at all ranks if it fails at one, so that no rank is left
 * waiting. Every method is collective.
 */
public record Agreement(CommunicatorState comm) {
  /** Checks that all ranks are in the same call. */
  public void requireSameCall(String call) {
    if (!isSame(call.hashCode())) {
      throw ErrorKind.NOT_SAME.error(
          "meets another collective call on "
              + comm
              + ". All its ranks must make the same calls in the same order.");
    }
  }

  /** Values are compared by their text, which must not depend on the process. */
  public void requireSame(String what, Object value) {
    if (!isSame(value instanceof Long number ? number : value.toString().hashCode())) {
      throw ErrorKind.NOT_SAME.error(
          "needs the same %s at every rank, and this one's, %s, is not everyone's."
              .formatted(what, value));
    }
  }

  /** This sends two longs and {@link #shareFailure} one, so that mixing them up is a mismatch. */
  private boolean isSame(long value) {
    // The greatest complement is that of the least value.
    long[] greatest = InternalCollectives.max(comm, value, ~value);
    return greatest[0] == ~greatest[1];
  }

  public <T> T get(Supplier<T> step) {
    T result;
    try {
      result = step.get();
    } catch (RuntimeException failure) {
      String errorClass = ErrorKind.factory().errorClassOf(failure);
      shareFailure(
          errorClass == null ? "OTHER " + failure : errorClass + " " + failure.getMessage());
      throw failure;
    }
    shareFailure("");
    return result;
  }

  public void run(Runnable step) {
    get(
        () -> {
          step.run();
          return true;
        });
  }

  public void runAtRankZero(Runnable step) {
    run(comm.rank() == 0 ? step : () -> {});
  }

  /**
   * A failure is its error class, a space and its message; success is empty. A rank that has
   * succeeded throws the error of the first rank that has not.
   */
  private void shareFailure(String own) {
    if (InternalCollectives.max(comm, own.length())[0] == 0) {
      return;
    }
    for (String failure : InternalCollectives.allgather(comm, own)) {
      if (own.isEmpty() && !failure.isEmpty()) {
        String[] parts = failure.split(" ", 2);
        throw ErrorKind.factory().create(parts[0], "fails along with " + parts[1], null);
      }
    }
  }
}
