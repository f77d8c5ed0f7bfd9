package dev.huddlempi.launcher;

import java.util.List;

/**
 * How a job has ended.
 *
 * @param message what the launcher adds to the ranks' output; it may be empty
 * @param cycle in a deadlock, unfinished ranks that each wait for the next, if there are any
 */
public record JobResult(int status, String message, boolean deadlock, List<Integer> cycle) {
  public JobResult(int status, String message) {
    this(status, message, false, List.of());
  }

  /** The same result with this status, and with one more line in its message. */
  public JobResult withNote(int newStatus, String line) {
    String text = (message + System.lineSeparator() + line).strip();
    return new JobResult(newStatus, text, deadlock, cycle);
  }
}
