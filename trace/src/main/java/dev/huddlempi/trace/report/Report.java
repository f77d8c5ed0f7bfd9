package dev.huddlempi.trace.report;

import dev.huddlempi.launcher.Outcome;
import dev.huddlempi.trace.format.CallCount;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A report. The names of its components, and of theirs, are those of the JSON fields.
 *
 * @param status null if a signal has ended the launcher, whose status the system then sets
 */
public record Report(
    int schema,
    String outcome,
    @Nullable Integer status,
    List<Finding> findings,
    @Nullable Counts counts,
    @Nullable Exploration exploration) {
  /** Rises when a field is removed or changes its meaning, but not when one is added. */
  private static final int SCHEMA = 1;

  /** A report without counts, and without a search. */
  public Report(Outcome outcome, int status, List<Finding> findings) {
    this(
        SCHEMA,
        nameOf(outcome),
        outcome == Outcome.INTERRUPTED ? null : status,
        findings,
        null,
        null);
  }

  /** {@code ranks} has each rank's counts by name, and is empty if nothing was counted. */
  public Report with(List<Map<String, CallCount>> ranks, @Nullable Exploration search) {
    return new Report(
        schema, outcome, status, findings, ranks.isEmpty() ? null : Counts.of(ranks), search);
  }

  /** A constant as a report spells it, such as "compile-error". */
  public static String nameOf(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
