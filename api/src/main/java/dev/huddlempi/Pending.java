package dev.huddlempi;

import dev.huddlempi.runtime.error.ErrorKind;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A request that yields a value. */
public final class Pending<T> extends Request {
  private final Function<Status, T> maker;
  private @Nullable T value;

  Pending(Request started, Function<Status, T> maker) {
    super(started.communicator, null, null);
    this.maker = maker;
    adopt(started);
  }

  @Override
  void onCompletion(Status status) {
    value = maker.apply(status);
  }

  /** Waits for completion, if the request is still active, and returns the value. */
  public T get() {
    await();
    if (value == null) {
      throw communicator.state.error(
          ErrorKind.REQUEST, "asks for the value of a request that has failed or been freed.");
    }
    return value;
  }
}
