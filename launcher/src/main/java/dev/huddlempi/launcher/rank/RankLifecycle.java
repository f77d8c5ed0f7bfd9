package dev.huddlempi.launcher.rank;

import dev.huddlempi.launcher.platform.RankStatusFile.Notice;
import java.util.concurrent.locks.LockSupport;

/**
 * How a rank ends, and how it tells its launcher. That differs between a process that Huddle has
 * started, threads in the launcher's JVM, and a process that an external launcher has started.
 */
public interface RankLifecycle {
  /** Starts to monitor the launcher. Further calls do nothing. */
  default void start() {}

  default void tellLauncher(Notice notice) {}

  /** Ends the rank if its launcher has died. */
  default void endIfOrphaned() {}

  /** Waits for the launcher to end the rank, and does not return. */
  default void awaitTermination() {
    while (true) {
      Thread.interrupted();
      LockSupport.park(this);
    }
  }

  /** Registers a hook that runs when the rank exits by itself. */
  void atExit(Thread hook);

  /** Runs the hooks and ends the rank with status 0, even if other threads still run. */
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
