package dev.huddlempi.transport;

import java.util.List;

/** Something that a rank waits for. Any thread that holds the endpoint's lock may ask. */
public interface Goal {
  /** Never met, so that progress goes as far as it can. */
  Goal NEVER =
      new Goal() {
        @Override
        public boolean isMet() {
          return false;
        }
      };

  boolean isMet();

  /**
   * Undertakes to wake a thread that is about to block, at the latest when this goal is met. A goal
   * that cannot returns false, and is then asked after every progress.
   */
  default boolean wakes(Sleeper sleeper) {
    return false;
  }

  /** Adds what peers would have to do for this goal, for a report on a job that hangs. */
  default void explain(List<Need> needs) {}
}
