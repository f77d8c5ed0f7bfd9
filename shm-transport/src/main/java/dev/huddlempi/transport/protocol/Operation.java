package dev.huddlempi.transport.protocol;

import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/** Work that has started and completes through progress. */
public abstract class Operation implements WaitCondition {
  private boolean done;
  private boolean cancelled;
  private @Nullable Runnable continuation;
  private @Nullable Waiter waiter;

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
  public final boolean registerWaiter(Waiter blocked) {
    if (waiter != null && !waiter.isWoken()) {
      return false;
    }
    waiter = blocked;
    return true;
  }

  /** Completes the operation early, if it has not gone too far. */
  public void cancel() {}

  protected final void complete(ProtocolState state) {
    markDone();
    if (continuation != null) {
      state.defer(continuation);
      continuation = null;
    }
    if (waiter != null) {
      waiter.wake();
      waiter = null;
    }
  }

  final void markDone() {
    VarHandle.releaseFence();
    done = true;
  }

  final void completeCancelled(ProtocolState state) {
    cancelled = true;
    complete(state);
  }

  final void reopen() {
    done = false;
  }
}
