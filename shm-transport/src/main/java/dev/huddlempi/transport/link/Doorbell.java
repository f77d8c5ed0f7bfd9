package dev.huddlempi.transport.link;

/** How an endpoint's helper thread sleeps until a peer has something for it. */
public interface Doorbell {
  /**
   * Asks peers to ring at their next frame, and, if {@code wantsRoom}, also when they read one. A
   * frame that is on its way at this moment may not ring, so the sleeper must look again shortly.
   */
  void arm(boolean wantsRoom);

  /** Names this rank as the last of the job to idle on a core; returns whether another was. */
  boolean swapIdler();

  /** Asks all ranks of the job, this one too, not to idle or doze for some turns. */
  void callPause(int turns);

  /** The turns of a pause that has been called since the last look, or 0. */
  int newPause();

  /** Whether {@link #doze} can sleep. */
  boolean canDoze();

  /** Like {@link #arm}, but the ring is for the endpoint's owner. */
  void armForDoze();

  /** Sleeps until the bell rings or {@link #rouse} is called, or perhaps less. */
  void doze();

  /** Ends a doze. Any thread may call it. */
  void rouse();

  void disarm();

  /** Tells peers whether this rank has given up its core, so that spinning for it is in vain. */
  void setResting(boolean resting);

  /** Tells of work that has waited for a tick, so that from now on peers can urge the helper. */
  void expectUrging();

  /** Sleeps until the bell rings or the time is up, and returns whether it rang. */
  boolean await(long millis);

  /** Ends the current wait and keeps later ones out of native code, which delays a JVM's exit. */
  void silence();
}
