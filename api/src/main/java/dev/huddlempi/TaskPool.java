package dev.huddlempi;

import dev.huddlempi.runtime.error.JobFailure;
import dev.huddlempi.runtime.pool.Dispatcher;
import dev.huddlempi.runtime.pool.MapResults;
import dev.huddlempi.runtime.pool.TaskFuture;
import dev.huddlempi.runtime.pool.Workers;
import dev.huddlempi.runtime.value.ValueCodec;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Spliterator;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * An executor whose workers are ranks. {@link Mpi#pool} and {@link Comm#pool} make one.
 *
 * <p>A task is copied when it is submitted, with all that it captures, and so is its result. Static
 * fields are not: each rank has its own. A task's exception arrives in its future, with the
 * worker's stack. Cancelling does not stop a task that has started.
 */
public final class TaskPool implements ExecutorService, AutoCloseable {
  /**
   * How far a streamed map runs ahead of its results: this many tasks, and four for each worker.
   */
  private static final int MAP_WINDOW = 64;

  private final Dispatcher dispatcher;
  private final int workers;

  /** The first task of {@link #execute} that has failed. Nobody else holds its future. */
  private final AtomicReference<@Nullable TaskFuture<?>> unseenFailure = new AtomicReference<>();

  /** What the master does with its pool. */
  @FunctionalInterface
  public interface Program<X extends Exception> {
    void run(TaskPool pool) throws X;
  }

  /** A task with a result. */
  @FunctionalInterface
  public interface Task<T extends @Nullable Object> extends Callable<T>, Serializable {}

  /** A task without a result. */
  @FunctionalInterface
  public interface Action extends Runnable, Serializable {}

  /** The function of a map. */
  @FunctionalInterface
  public interface Mapper<T extends @Nullable Object, R extends @Nullable Object>
      extends Serializable {
    R apply(T input) throws Exception;
  }

  private TaskPool(Workers workers) {
    this.workers = workers.count();
    dispatcher = new Dispatcher(workers);
  }

  static <X extends Exception> void run(Comm ranks, Program<X> program) throws X {
    try (Comm comm = ranks.dup()) {
      if (comm.rank() > 0) {
        TaskWorker.serve(comm);
        return;
      }
      try (TaskPool pool = new TaskPool(TaskWorker.workersOf(comm))) {
        try {
          program.run(pool);
        } catch (Throwable thrown) {
          pool.shutdownNow();
          throw thrown;
        }
      }
    }
  }

  /** How many tasks run at a time: the ranks but the master, or 1 if that is alone. */
  public int workers() {
    return workers;
  }

  /**
   * Applies a function to all inputs, and returns the results in their order.
   *
   * @throws CompletionException with the first input's failure as its cause
   */
  public <T, R> List<R> map(Collection<? extends T> inputs, Mapper<T, R> function) {
    return results(inputs.stream(), function, Integer.MAX_VALUE, true).toList();
  }

  /**
   * The same for a stream, which may be endless. Like any stream, the result does nothing until it
   * is consumed. It then reads only a little ahead, so its memory does not grow.
   */
  public <T, R> Stream<R> map(Stream<? extends T> inputs, Mapper<T, R> function) {
    return results(inputs, function, MAP_WINDOW + 4 * workers, true);
  }

  /**
   * Like {@link #map(Stream, Mapper)}, with the results in the order in which they are completed.
   */
  public <T, R> Stream<R> mapAsCompleted(Stream<? extends T> inputs, Mapper<T, R> function) {
    return results(inputs, function, MAP_WINDOW + 4 * workers, false);
  }

  private <T, R> Stream<R> results(
      Stream<? extends T> inputs, Mapper<T, R> function, int window, boolean ordered) {
    byte[] encoded = encode(function);
    Spliterator<Workers.Task> tasks =
        inputs.sequential().map(input -> new Workers.Task(encoded, encode(input))).spliterator();
    MapResults<R> results = new MapResults<>(dispatcher, tasks, window, ordered);
    return StreamSupport.stream(results, false).onClose(results::cancel).onClose(inputs::close);
  }

  private static byte[] encode(@Nullable Object value) {
    try {
      return ValueCodec.encode(value);
    } catch (IOException e) {
      throw new RejectedExecutionException(
          JobFailure.describe(
              "cannot send a task to a worker: "
                  + e
                  + ". A task, all that it captures and its input must be"
                  + " Serializable. Give a lambda the type TaskPool.Task or TaskPool.Action, also within a list."),
          e);
    }
  }

  private <T> TaskFuture<T> submit(Callable<T> task, Consumer<TaskFuture<T>> whenDone) {
    return dispatcher.submit(
        new Workers.Task(null, encode(Objects.requireNonNull(task))), false, whenDone);
  }

  /** A lambda picks this form, and so is serializable. */
  public <T> Future<T> submit(Task<T> task) {
    return submit((Callable<T>) task);
  }

  @Override
  public <T> Future<T> submit(Callable<T> task) {
    return submit(task, done -> {});
  }

  public Future<?> submit(Action task) {
    return submit((Runnable) task);
  }

  @Override
  @SuppressWarnings("NullAway") // The future of a Runnable holds null.
  public Future<?> submit(Runnable task) {
    return submit(returning(task, null));
  }

  public <T> Future<T> submit(Action task, T result) {
    return submit((Runnable) task, result);
  }

  @Override
  public <T> Future<T> submit(Runnable task, T result) {
    return submit(returning(task, result));
  }

  private static <T extends @Nullable Object> Task<T> returning(Runnable task, T result) {
    Objects.requireNonNull(task);
    return () -> {
      task.run();
      return result;
    };
  }

  public void execute(Action task) {
    execute((Runnable) task);
  }

  /** If such a task fails, {@link #close} throws its exception. */
  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // The callback keeps the future if the task fails.
  public void execute(Runnable task) {
    submit(
        returning(task, true),
        done -> {
          if (done.hasFailed()) {
            unseenFailure.compareAndSet(null, done);
          }
        });
  }

  @Override
  public <T> List<Future<T>> invokeAll(Collection<? extends Callable<T>> tasks)
      throws InterruptedException {
    return invokeAll(tasks, Dispatcher.FOREVER, TimeUnit.NANOSECONDS);
  }

  @Override
  public <T> List<Future<T>> invokeAll(
      Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException {
    List<Future<T>> futures = new ArrayList<>();
    AtomicInteger done = new AtomicInteger();
    try {
      tasks.forEach(task -> futures.add(submit(task, each -> done.incrementAndGet())));
      dispatcher.await(() -> done.get() == futures.size(), unit.toNanos(timeout));
      return futures;
    } finally {
      futures.forEach(future -> future.cancel(false));
    }
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks)
      throws InterruptedException, ExecutionException {
    return Objects.requireNonNull(firstSuccess(tasks, Dispatcher.FOREVER)).get();
  }

  @Override
  public <T> T invokeAny(Collection<? extends Callable<T>> tasks, long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    Future<T> first = firstSuccess(tasks, unit.toNanos(timeout));
    if (first == null) {
      throw new TimeoutException();
    }
    return first.get();
  }

  /** The first task to succeed, or the last to fail if all do. Null if the time runs out. */
  private <T> @Nullable Future<T> firstSuccess(Collection<? extends Callable<T>> tasks, long nanos)
      throws InterruptedException {
    if (tasks.isEmpty()) {
      throw new IllegalArgumentException(JobFailure.describe("was given no task."));
    }
    List<Future<T>> futures = new ArrayList<>();
    AtomicInteger left = new AtomicInteger(tasks.size());
    AtomicReference<@Nullable Future<T>> decisive = new AtomicReference<>();
    Consumer<TaskFuture<T>> whenDone =
        done -> {
          if (left.decrementAndGet() == 0 || !(done.hasFailed() || done.isCancelled())) {
            decisive.compareAndSet(null, done);
          }
        };
    try {
      tasks.forEach(task -> futures.add(submit(task, whenDone)));
      dispatcher.await(() -> decisive.get() != null, nanos);
      return decisive.get();
    } finally {
      futures.forEach(future -> future.cancel(false));
    }
  }

  @Override
  public void shutdown() {
    dispatcher.shutDown();
  }

  /** Each of the tasks that it returns runs in the caller's thread. */
  @Override
  public List<Runnable> shutdownNow() {
    List<Runnable> waiting = new ArrayList<>();
    for (Workers.Task task : dispatcher.shutDownNow()) {
      waiting.add(
          () -> {
            try {
              new TaskWorker().call(task);
            } catch (Exception e) {
              throw new CompletionException(e);
            }
          });
    }
    return waiting;
  }

  @Override
  public boolean isShutdown() {
    return dispatcher.isShutDown();
  }

  @Override
  public boolean isTerminated() {
    return dispatcher.awaitUninterruptibly(dispatcher::isTerminated, 0);
  }

  @Override
  public boolean awaitTermination(long timeout, TimeUnit unit) throws InterruptedException {
    return dispatcher.await(dispatcher::isTerminated, unit.toNanos(timeout));
  }

  /** Waits for all tasks, except those of a stream that was not consumed, and ends the workers. */
  @Override
  public void close() {
    dispatcher.cancelReadAhead();
    shutdown();
    dispatcher.awaitUninterruptibly(dispatcher::isTerminated, Dispatcher.FOREVER);
    TaskFuture<?> failed = unseenFailure.getAndSet(null);
    if (failed != null) {
      failed.join();
    }
  }
}
