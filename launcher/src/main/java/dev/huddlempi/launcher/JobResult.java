package dev.huddlempi.launcher;

import java.util.List;

/**
 * How a job has ended.
 *
 * @param message what the launcher has to add to the ranks' output, if anything
 * @param cycle in a deadlock, ranks that each wait for the next and have not finished
 */
public record JobResult(int status, String message, boolean deadlock, List<Integer> cycle) {
  public JobResult(int status, String message) {
    this(status, message, false, List.of());
  }
}
