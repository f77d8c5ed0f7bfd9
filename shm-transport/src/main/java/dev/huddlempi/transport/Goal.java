package dev.huddlempi.transport;

import java.util.List;

/** Something that a rank waits for. Any thread that owns the endpoint may ask. */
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

  /** A hint: whether the peers that this goal needs are all on a core now. */
  default boolean isNear() {
    return false;
  }

  /** Adds what peers would have to do for this goal, for a report on a job that hangs. */
  default void explain(List<Need> needs) {}
}
