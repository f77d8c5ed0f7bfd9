package dev.huddlempi.runtime.pool;

import dev.huddlempi.runtime.value.RemoteFailure;
import dev.huddlempi.runtime.value.ValueCodec;
import java.io.IOException;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The result of a task. The first thread that asks for it decodes it, and not the dispatcher. */
public final class TaskFuture<T extends @Nullable Object> implements Future<T> {
  /** Whether a map has submitted the task before anyone has asked for its result. */
  final boolean readAhead;

  private final Dispatcher dispatcher;
  private final Consumer<TaskFuture<T>> whenDone;
  private Workers.@Nullable Task task;
  private volatile boolean done;
  private volatile boolean cancelled;
  private volatile boolean failed;
  private byte @Nullable [] encoded;
  private String worker = "";
  private @Nullable Object value;
  private @Nullable Throwable failure;

  TaskFuture(
      Dispatcher dispatcher,
      Workers.Task task,
      boolean readAhead,
      Consumer<TaskFuture<T>> whenDone) {
    this.readAhead = readAhead;
    this.dispatcher = dispatcher;
    this.task = task;
    this.whenDone = whenDone;
  }

  /** The future lets go of the task, whose input may be large. */
  Workers.Task takeTask() {
    Workers.Task taken = Objects.requireNonNull(task);
    task = null;
    return taken;
  }

  void complete(Workers.Reply reply, Workers workers) {
    if (!done) {
      encoded = reply.bytes();
      failed = reply.failed();
      worker = failed ? workers.describe(reply.worker()) : "a worker";
      done = true;
      whenDone.accept(this);
    }
  }

  /** A task that has started runs to its end, and its result is dropped. */
  @Override
  public boolean cancel(boolean mayInterruptIfRunning) {
    synchronized (dispatcher) {
      if (done) {
        return false;
      }
      cancelled = true;
      done = true;
      dispatcher.withdraw(this);
      whenDone.accept(this);
      return true;
    }
  }

  @Override
  public boolean isCancelled() {
    return cancelled;
  }

  /** Unlike {@link #isDone}, this takes no reply. */
  boolean isSettled() {
    return done;
  }

  public boolean hasFailed() {
    return failed;
  }

  @Override
  public boolean isDone() {
    return done || dispatcher.awaitUninterruptibly(() -> done, 0);
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    dispatcher.await(() -> done, Dispatcher.FOREVER);
    return result();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    if (!dispatcher.await(() -> done, unit.toNanos(timeout))) {
      throw new TimeoutException();
    }
    return result();
  }

  /** Like {@link #get()}, without checked exceptions. */
  public T join() {
    if (!done) {
      dispatcher.awaitUninterruptibly(() -> done, Dispatcher.FOREVER);
    }
    try {
      return result();
    } catch (ExecutionException e) {
      throw new CompletionException(e.getMessage(), e.getCause());
    }
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // The task's type says what it returns.
  private synchronized T result() throws ExecutionException {
    if (cancelled) {
      throw new CancellationException();
    }
    if (encoded != null) {
      decode(encoded);
      encoded = null;
    }
    if (failure != null) {
      throw new ExecutionException("a task on " + worker + " failed: " + failure, failure);
    }
    return (T) value;
  }

  private void decode(byte[] bytes) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    try {
      if (failed) {
        failure = RemoteFailure.decode(bytes, loader);
      } else {
        value = ValueCodec.decode(bytes, loader);
      }
    } catch (IOException unreadable) {
      failure = unreadable;
    }
  }
}
