package dev.huddlempi.launcher;

import java.util.ArrayList;
import java.util.List;

/**
 * How a job has ended.
 *
 * @param message what the launcher adds to the ranks' output; it may be empty
 * @param problems what the message says and what a failed rank has reported, for a program to read
 * @param cycle in a deadlock, unfinished ranks that each wait for the next, if there are any
 */
public record JobResult(
    int status, Outcome outcome, String message, List<Problem> problems, List<Integer> cycle) {
  /** A result that is the launcher's own doing, and concerns no rank. */
  public JobResult(int status, String message) {
    this(
        status,
        status == 0 ? Outcome.SUCCESS : Outcome.LAUNCHER_ERROR,
        message,
        message.isEmpty() ? List.of() : List.of(new Problem(message, List.of())),
        List.of());
  }

  /** A result whose message is its one problem. */
  public JobResult(int status, Outcome outcome, Problem problem) {
    this(status, outcome, problem.text(), List.of(problem), List.of());
  }

  public boolean deadlock() {
    return outcome == Outcome.DEADLOCK;
  }

  /** The same result with this status, and with one more line in its message. */
  public JobResult withNote(int newStatus, String line) {
    String text = (message + System.lineSeparator() + line).strip();
    List<Problem> all = new ArrayList<>(problems);
    all.add(new Problem(line, List.of()));
    boolean spoilt = status == 0 && newStatus != 0;
    return new JobResult(newStatus, spoilt ? Outcome.LAUNCHER_ERROR : outcome, text, all, cycle);
  }
}
