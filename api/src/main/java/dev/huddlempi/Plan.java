package dev.huddlempi;

import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Leaks;
import dev.huddlempi.runtime.check.PendingBuffers;
import dev.huddlempi.runtime.error.ErrorKind;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A persistent request: an operation with fixed arguments, which can be started many times. */
public class Plan extends Request {
  private @Nullable Supplier<Request> starter;

  Plan(Communicator communicator, Supplier<Request> starter) {
    super(communicator, null, null);
    this.starter = starter;
    if (Checking.ON) {
      Leaks.addHandle(this, () -> "persistent request");
    }
  }

  /** Starts the operation, on what its buffers hold now. Its communicator may have been freed. */
  public final Plan start() {
    communicator.state.process.checkRunning();
    if (starter == null) {
      throw communicator.state.error(ErrorKind.REQUEST, "was given a request that has been freed.");
    }
    if (isActive()) {
      throw communicator.state.error(
          ErrorKind.REQUEST,
          "was given a request that is still active. Wait for it first."
              + (Checking.ON ? PendingBuffers.noteOnStart(operation()) : ""));
    }
    adopt(starter.get());
    return this;
  }

  /**
   * Lets the operation complete unseen, so that the plan can be started again. MPI forbids that, so
   * {@code --check} ends the job.
   */
  final void abandon() {
    if (Checking.ON) {
      Checking.failHere(
          "was given a send that is still active. Wait for it first."
              + PendingBuffers.noteOnStart(operation()));
    }
    super.close();
  }

  public static void startAll(Plan... plans) {
    for (Plan plan : plans) {
      plan.start();
    }
  }

  @Override
  public final void close() {
    super.close();
    starter = null;
    if (Checking.ON) {
      Leaks.remove(this);
    }
  }
}
