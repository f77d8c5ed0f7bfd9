package dev.huddlempi.transport;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Work that has started and completes through progress. */
public abstract class Operation implements Goal {
  private boolean done;
  private boolean cancelled;
  private @Nullable Runnable continuation;
  private @Nullable Sleeper sleeper;

  /** Safe from any thread: once true, the operation's results are visible. */
  @Override
  public final boolean isMet() {
    boolean met = done;
    VarHandle.acquireFence();
    return met;
  }

  public final boolean wasCancelled() {
    return cancelled;
  }

  /** Has progress run the action once this unfinished operation completes. */
  public final void whenDone(Runnable action) {
    continuation = action;
  }

  @Override
  public final boolean wakes(Sleeper blocked) {
    if (sleeper != null && !sleeper.woken) {
      return false;
    }
    sleeper = blocked;
    return true;
  }

  /** Completes the operation early, if it has not gone too far. */
  void cancel() {}

  protected final void complete(Endpoint endpoint) {
    markDone();
    if (continuation != null) {
      endpoint.engine().runSoon(continuation);
      continuation = null;
    }
    if (sleeper != null) {
      sleeper.wake();
      sleeper = null;
    }
  }

  final void markDone() {
    VarHandle.releaseFence();
    done = true;
  }

  final void completeCancelled(Endpoint endpoint) {
    cancelled = true;
    complete(endpoint);
  }

  final void reopen() {
    done = false;
  }
}
