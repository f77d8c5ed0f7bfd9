package dev.huddlempi.simulator.schedule;

import dev.huddlempi.launcher.LaunchException;
import java.util.Collections;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * One way through a program's choices. Its text, such as {@code u.0-2.5-w}, starts with {@code u}
 * for a run without buffering or {@code b} for one with it. Each further part names a step of the
 * run and the option that it takes; {@code w} waits for a later option. Other steps take option 0.
 *
 * @param picks the options that are not 0, by step
 */
public record Order(boolean buffered, SortedMap<Integer, Integer> picks) {
  /** In place of an option: take none of those that there are, and wait for another. */
  public static final int WAIT = -1;

  /** The order in which each choice goes to the option that has waited longest. */
  public static Order first(boolean buffered) {
    return new Order(buffered, Collections.emptySortedMap());
  }

  public static Order parse(String text) throws LaunchException {
    String[] parts = text.strip().toLowerCase(Locale.ROOT).split("\\.", -1);
    boolean valid = parts[0].matches("[ub]");
    SortedMap<Integer, Integer> picks = new TreeMap<>();
    for (int i = 1; i < parts.length && valid; i++) {
      valid = parts[i].matches("\\d{1,9}-(\\d{1,9}|w)");
      String[] pick = parts[i].split("-", -1);
      if (valid) {
        picks.put(Integer.valueOf(pick[0]), pick[1].equals("w") ? WAIT : Integer.parseInt(pick[1]));
      }
    }
    if (!valid) {
      throw new LaunchException(
          "'" + text + "' is no order. Copy one from the report of a failure, such as u.0-2.5-w");
    }
    return new Order(parts[0].equals("b"), picks);
  }

  int pickAt(int step) {
    return picks.getOrDefault(step, 0);
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder(buffered ? "b" : "u");
    picks.forEach(
        (step, pick) ->
            text.append('.').append(step).append('-').append(pick == WAIT ? "w" : pick));
    return text.toString();
  }
}
