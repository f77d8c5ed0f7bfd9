package dev.huddlempi.transport.link;

/** How an endpoint's helper thread sleeps until a peer has something for it. */
public interface Doorbell extends Dozer {
  /**
   * Asks peers to ring at their next frame, and, if {@code wantsRoom}, also when they read one. A
   * frame that is on its way at this moment may not ring, so the sleeper must look again shortly.
   */
  void arm(boolean wantsRoom);

  void disarm();

  /** Tells of work that has waited for a tick, so that from now on peers can urge the helper. */
  default void expectUrging() {}

  /** Sleeps until the bell rings or the time is up, and returns whether it rang. */
  boolean await(long millis);

  /** Ends the current wait and keeps later ones out of native code, which delays a JVM's exit. */
  default void silence() {}
}
