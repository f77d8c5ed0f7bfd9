package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import java.util.concurrent.locks.LockSupport;

/** What a rank lives in: a JVM of its own, or a part of its launcher's. */
interface RankLifecycle {
  /** Ties the rank's life to its launcher's, if that has not been done. */
  default void start() {}

  default void announce(Notice notice) {}

  /** Ends the rank if its launcher has died. */
  default void endIfOrphaned() {}

  /** Waits to be ended, and does not return. */
  default void watch() {
    while (true) {
      Thread.interrupted();
      LockSupport.park(this);
    }
  }

  /** Has a thread run when the rank ends of its own accord. */
  void atExit(Thread hook);

  /** Ends the rank with status 0 and its hooks, whatever threads still run. */
  default void exit() {
    System.exit(0);
  }

  /** Ends the rank without its hooks, and does not return. */
  void halt(int status);

  /** Whether a thread of this JVM may run the rank's code. */
  default boolean mayRunOn(Thread thread) {
    return true;
  }
}
