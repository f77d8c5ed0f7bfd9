package dev.huddlempi.runtime.pool;

import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.NoSuchElementException;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * The results of a map. It submits inputs only as results are taken, so the memory that it needs
 * does not depend on how many there are. After a failure it cancels the tasks that are left.
 */
public final class MapResults<R extends @Nullable Object> implements Iterator<R> {
  private final Dispatcher dispatcher;
  private final Iterator<Workers.Task> tasks;
  private final int window;
  private final boolean ordered;
  private final Set<TaskFuture<R>> untaken = new LinkedHashSet<>();
  private final Queue<TaskFuture<R>> completed = new ConcurrentLinkedQueue<>();

  /** At most {@code window} tasks are submitted whose results have not been taken. */
  public MapResults(
      Dispatcher dispatcher, Iterator<Workers.Task> tasks, int window, boolean ordered) {
    this.dispatcher = dispatcher;
    this.tasks = tasks;
    this.window = window;
    this.ordered = ordered;
  }

  @Override
  public boolean hasNext() {
    try {
      while (untaken.size() < window && tasks.hasNext()) {
        untaken.add(dispatcher.submit(tasks.next(), this::onDone));
      }
      return !untaken.isEmpty();
    } catch (RuntimeException badInput) {
      cancel();
      throw badInput;
    }
  }

  private void onDone(TaskFuture<R> future) {
    if (!ordered) {
      completed.add(future);
    }
  }

  @Override
  public R next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    if (!ordered) {
      dispatcher.awaitUninterruptibly(() -> !completed.isEmpty(), Dispatcher.FOREVER);
    }
    TaskFuture<R> next = ordered ? untaken.iterator().next() : completed.remove();
    untaken.remove(next);
    try {
      return next.join();
    } catch (RuntimeException failure) {
      cancel();
      throw failure;
    }
  }

  public void cancel() {
    untaken.forEach(future -> future.cancel(false));
  }
}
