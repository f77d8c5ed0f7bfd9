package dev.huddlempi.runtime.pool;

import dev.huddlempi.runtime.value.RemoteFailure;
import org.jspecify.annotations.Nullable;

/** The workers of a pool, numbered from 0. Each runs one task at a time. */
public interface Workers {
  /**
   * An encoded task.
   *
   * @param function what to apply to the input; null if the input is the task itself
   */
  @SuppressWarnings("ArrayRecordComponent") // Tasks are never compared.
  record Task(byte @Nullable [] function, byte[] input) {}

  /** A task's encoded result, or its {@link RemoteFailure}. */
  @SuppressWarnings("ArrayRecordComponent") // Replies are never compared.
  record Reply(int worker, boolean failed, byte[] bytes) {}

  int count();

  /** Such as "rank 3", by its number in MPI_COMM_WORLD. */
  String describe(int worker);

  /**
   * Gives a task to a worker that is idle. Another thread may be in {@link #nextReply} meanwhile.
   */
  void start(int worker, Task task);

  boolean hasReply();

  /** Waits for the reply to any task that has been started. */
  Reply nextReply();

  /** Ends all workers, which are idle. */
  void stop();
}
