package dev.huddlempi.runtime.pool;

import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.transport.protocol.Scheduling;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/**
 * Gives each queued task to the next idle worker. A worker has one task at a time, so a slow task
 * holds up no other. This object's monitor guards it and all its futures.
 *
 * <p>A thread of its own takes the replies, so that the workers stay busy whatever the program
 * does. A scheduler allows only one thread to call MPI, so under one, the program's waits take
 * them.
 */
public final class Dispatcher {
  /** In place of a time limit. */
  public static final long FOREVER = Long.MAX_VALUE;

  private final Workers workers;
  private final Set<TaskFuture<?>> queued = new LinkedHashSet<>();
  private final Deque<Integer> idle = new ArrayDeque<>();
  private final Map<Integer, TaskFuture<?>> running = new HashMap<>();

  /** The thread that takes the replies waits on this, so that results for others do not wake it. */
  private final Semaphore repliesDue = new Semaphore(0);

  private boolean shutDown;
  private boolean terminated;

  public Dispatcher(Workers workers) {
    this.workers = workers;
    for (int worker = 0; worker < workers.count(); worker++) {
      idle.add(worker);
    }
    if (!Scheduling.ON) {
      Thread thread = new Thread(this::takeAllReplies, "huddle-pool");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private void takeAllReplies() {
    for (repliesDue.acquireUninterruptibly();
        !isTerminated();
        repliesDue.acquireUninterruptibly()) {
      takeReply();
    }
  }

  private void takeReply() {
    Workers.Reply reply = workers.nextReply();
    synchronized (this) {
      TaskFuture<?> done = Objects.requireNonNull(running.remove(reply.worker()));
      idle.add(reply.worker());
      done.complete(reply, workers);
      dispatch();
      notifyAll();
    }
  }

  private void dispatch() {
    while (!idle.isEmpty() && !queued.isEmpty()) {
      TaskFuture<?> next = queued.iterator().next();
      queued.remove(next);
      int worker = idle.remove();
      running.put(worker, next);
      workers.start(worker, next.takeTask());
      repliesDue.release();
    }
    if (shutDown && running.isEmpty() && !terminated) {
      workers.stop();
      terminated = true;
      repliesDue.release();
    }
  }

  /** {@code whenDone} runs with the monitor held, when the task has ended or been cancelled. */
  public synchronized <T> TaskFuture<T> submit(
      Workers.Task task, boolean readAhead, Consumer<TaskFuture<T>> whenDone) {
    if (shutDown) {
      throw new RejectedExecutionException(
          JobFailure.describe("comes after the pool was shut down."));
    }
    TaskFuture<T> future = new TaskFuture<>(this, task, readAhead, whenDone);
    queued.add(future);
    dispatch();
    return future;
  }

  synchronized void withdraw(TaskFuture<?> future) {
    queued.remove(future);
    notifyAll();
  }

  /** Waits until a condition on the pool holds, and returns false if the time runs out first. */
  public synchronized boolean await(BooleanSupplier condition, long nanos)
      throws InterruptedException {
    long start = nanos == FOREVER ? 0 : Scheduling.nanoTime();
    while (!condition.getAsBoolean()) {
      if (Scheduling.ON && !running.isEmpty() && (nanos == FOREVER || workers.hasReply())) {
        takeReply();
      } else if (nanos == FOREVER) {
        wait();
      } else {
        long left = nanos - (Scheduling.nanoTime() - start);
        if (left <= 0 || (Scheduling.ON && running.isEmpty())) {
          return false;
        } else if (!Scheduling.ON) {
          TimeUnit.NANOSECONDS.timedWait(this, left);
        }
      }
    }
    return true;
  }

  /** Like MPI's calls, this wait is not ended by an interrupt, which stays set. */
  public boolean awaitUninterruptibly(BooleanSupplier condition, long nanos) {
    boolean interrupted = false;
    try {
      while (true) {
        try {
          return await(condition, nanos);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Cancels what maps have read ahead and not started. Their consumers may have stopped early. */
  public synchronized void cancelReadAhead() {
    List.copyOf(queued).stream()
        .filter(future -> future.readAhead)
        .forEach(future -> future.cancel(false));
  }

  /** Takes no more tasks, and ends the workers once all are done. */
  public synchronized void shutDown() {
    shutDown = true;
    dispatch();
    notifyAll();
  }

  /** Also cancels the tasks that have not started, and returns them. */
  public synchronized List<Workers.Task> shutDownNow() {
    List<Workers.Task> waiting = new ArrayList<>();
    for (TaskFuture<?> future : List.copyOf(queued)) {
      waiting.add(future.takeTask());
      future.cancel(false);
    }
    shutDown();
    return waiting;
  }

  public synchronized boolean isShutDown() {
    return shutDown;
  }

  public synchronized boolean isTerminated() {
    return terminated;
  }
}
