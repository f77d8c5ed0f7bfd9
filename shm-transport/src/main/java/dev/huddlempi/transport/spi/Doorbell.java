package dev.huddlempi.transport.spi;

/**
 * How one thread of a rank blocks until a peer has something for it. The thread arms the doorbell,
 * polls once more for work, and only then waits. A peer rings for whatever that poll has missed.
 */
public interface Doorbell {
  /** For {@link #await}: no time limit. */
  long FOREVER = 0;

  /** Asks peers to ring at their next frame, and, if {@code wantsRoom}, when they make room. */
  void arm(boolean wantsRoom);

  void disarm();

  /** Opens the doorbell for {@link Link#wakeProgressThread}, which rings it even if unarmed. */
  default void listen() {}

  /**
   * Blocks until the doorbell rings, the time is up or the thread is interrupted. It may also
   * return for no reason. Returns whether it rang.
   */
  boolean await(long millis);

  /** Ends the current or the next wait. Any thread of this rank may call it. */
  void wakeUp();

  /** Keeps waits out of native code from now on, since a thread there delays the JVM's exit. */
  default void silence() {}
}
