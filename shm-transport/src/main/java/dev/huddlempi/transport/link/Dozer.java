package dev.huddlempi.transport.link;

/**
 * How the owner of an endpoint sleeps within a call, to find a better place among its peers. By
 * default it cannot.
 */
public interface Dozer {
  /** Names this rank as the last of the job to idle on a core; returns whether another was. */
  default boolean swapIdler() {
    return false;
  }

  /** Asks all ranks of the job, this one too, not to idle or doze for some turns. */
  default void callPause(int turns) {}

  /** The turns of a pause that has been called since the last look, or 0. */
  default int newPause() {
    return 0;
  }

  /** Whether {@link #doze} can sleep. */
  default boolean canDoze() {
    return false;
  }

  /** Like {@link Doorbell#arm}, but the ring is for the endpoint's owner. */
  default void armForDoze() {}

  /** Sleeps until the bell rings or {@link #rouse} is called, or perhaps less. */
  default void doze() {}

  /** Ends a doze. Any thread may call it. */
  default void rouse() {}

  /** Called now and then while this rank spins on a core of its own. It may sleep briefly. */
  default void seekNearerCore() {}

  /** Tells peers whether this rank has given up its core, so that spinning for it is in vain. */
  default void setResting(boolean resting) {}
}
