package dev.huddlempi.transport.protocol;

import java.util.List;

/** What a call waits for. Any thread that holds the endpoint's lock may test it. */
public interface WaitCondition {
  /** Never met, so that progress goes as far as it can. */
  WaitCondition NEVER =
      new WaitCondition() {
        @Override
        public boolean isMet() {
          return false;
        }
      };

  boolean isMet();

  /**
   * Promises to wake a thread that is about to block, at the latest when this condition is met. A
   * condition that cannot promise that returns false, and is then tested after all progress.
   */
  default boolean registerWaiter(Waiter waiter) {
    return false;
  }

  /** Adds what peers would have to do for this condition, for a report on a job that hangs. */
  default void explain(List<WaitDependency> needs) {}
}
