package dev.huddlempi.simulator.explore;

import java.time.Duration;

/** How many runs, and how much time, a search may take. */
public record Budget(int runs, Duration time) {
  public static final int USUAL_RUNS = 10_000;
  public static final int USUAL_SECONDS = 60;
  public static final Budget USUAL = new Budget(USUAL_RUNS, Duration.ofSeconds(USUAL_SECONDS));
}
