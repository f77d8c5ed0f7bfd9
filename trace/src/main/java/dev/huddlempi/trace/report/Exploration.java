package dev.huddlempi.trace.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code --explore} has found.
 *
 * @param outputsDiffer null if the search has ended in a failure or without a verdict
 */
public record Exploration(
    String verdict,
    int runs,
    int orders,
    @Nullable Boolean outputsDiffer,
    @Nullable Failure failure) {
  /** The order that has failed, the choices that make it up, and the command that repeats it. */
  public record Failure(String order, boolean buffered, List<Finding> choices, String command) {}
}
