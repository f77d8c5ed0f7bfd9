package dev.huddlempi.runtime.pool;

import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The results of a map. It submits inputs only as results are taken, so the memory that it needs
 * does not depend on how many there are. After a failure it cancels the tasks that are left.
 */
public final class MapResults<R extends @Nullable Object>
    extends Spliterators.AbstractSpliterator<R> {
  private final Dispatcher dispatcher;
  private final Spliterator<Workers.Task> tasks;
  private final int window;
  private final boolean ordered;
  private final Set<TaskFuture<R>> untaken = new LinkedHashSet<>();
  private final Queue<TaskFuture<R>> completed = new ConcurrentLinkedQueue<>();

  /** At most {@code window} tasks are submitted whose results have not been taken. */
  public MapResults(
      Dispatcher dispatcher, Spliterator<Workers.Task> tasks, int window, boolean ordered) {
    super(Long.MAX_VALUE, ORDERED);
    this.dispatcher = dispatcher;
    this.tasks = tasks;
    this.window = window;
    this.ordered = ordered;
  }

  @Override
  public boolean tryAdvance(Consumer<? super R> consumer) {
    try {
      // Reading an input may be slow, so a result that is ready does not wait for a full window.
      boolean more = tasks.tryAdvance(this::submit);
      while (more && mayReadAhead()) {
        more = tasks.tryAdvance(this::submit);
      }
      if (untaken.isEmpty()) {
        return false;
      }
      consumer.accept(take());
      return true;
    } catch (RuntimeException failure) {
      cancel();
      throw failure;
    }
  }

  /**
   * Lets the inputs push. Asked for one item, a stream with a flatMap would store a whole inner
   * one.
   */
  @Override
  public void forEachRemaining(Consumer<? super R> consumer) {
    try {
      tasks.forEachRemaining(
          task -> {
            submit(task);
            while (!mayReadAhead()) {
              consumer.accept(take());
            }
          });
      while (!untaken.isEmpty()) {
        consumer.accept(take());
      }
    } finally {
      cancel();
    }
  }

  private void submit(Workers.Task task) {
    untaken.add(dispatcher.submit(task, true, ordered ? future -> {} : completed::add));
  }

  private boolean mayReadAhead() {
    boolean ready =
        ordered
            ? !untaken.isEmpty() && untaken.iterator().next().isSettled()
            : !completed.isEmpty();
    return untaken.size() < window && !ready;
  }

  private R take() {
    if (!ordered) {
      dispatcher.awaitUninterruptibly(() -> !completed.isEmpty(), Dispatcher.FOREVER);
    }
    TaskFuture<R> next = ordered ? untaken.iterator().next() : completed.remove();
    untaken.remove(next);
    return next.join();
  }

  public void cancel() {
    untaken.forEach(future -> future.cancel(false));
  }
}
