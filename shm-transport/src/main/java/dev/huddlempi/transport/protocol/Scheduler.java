package dev.huddlempi.transport.protocol;

import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes the choices that an ordinary run leaves to timing: which sender a wildcard matches, which
 * request completes first, and who gets a lock. The simulator module provides it as a service.
 * Peers are numbered as in the context. While it is not {@link #isActive}, timing decides as usual.
 */
public interface Scheduler {
  /** In place of a choice, if the scheduler is not active. */
  int UNDECIDED = -1;

  /** The choice that a test or a probe fails, or that no further request completes. */
  int NONE = -2;

  /** How a call picks among its requests. */
  enum Pick {
    /** Waits for one. */
    WAIT_ANY,
    /** Takes one more, or none. */
    ONE_MORE,
    /** Takes one, or fails. */
    TEST_ANY,
    /** Takes all, which counts as the first, or fails. */
    TEST_ALL
  }

  /** What the scheduler needs of a rank's endpoint. */
  interface Driver {
    ProtocolState protocol();

    void enter();

    void leave();

    /** Makes one pass of progress, and returns whether any work was done. It needs the lock. */
    boolean progress();

    /** Runs an action with the lock released, however often this thread holds it. */
    void runUnlocked(Runnable action);
  }

  /** Returns the fabric to use in place of a rank's own. */
  Fabric wrap(Fabric fabric);

  void bind(Driver driver);

  /** Init is about to return to the program. */
  default void initialized() {}

  default long nanoTime() {
    return System.nanoTime();
  }

  boolean isActive();

  /** Whether standard sends and collectives are to return as early as they can. */
  default boolean buffers() {
    return false;
  }

  /** Returns, with the lock held, once the condition is met or the scheduler is not active. */
  void await(WaitCondition condition);

  /** A message is about to leave, be it the program's or Huddle's own. */
  void sending(MatchingContext channel, int to, Frame envelope);

  /** The receive that has just matched answers a request to send of a process. */
  default void clearing(int processId, int id) {}

  /** Whether the scheduler keeps a receive of the program, to post it for a source later. */
  boolean holds(Receive receive, MatchingContext channel, int from, int tag);

  /** Returns whether the scheduler has been holding this receive. It no longer does. */
  boolean withdraws(Receive receive);

  void matched(Receive receive, int source, int id);

  /** The program learns of a receive's message. */
  default void observed(Receive receive) {}

  /** The source whose message a probe finds, or {@link #NONE}, or {@link #UNDECIDED}. */
  int probe(MatchingContext channel, int from, int tag, boolean wait, boolean claim);

  /** The index of a condition that is met, or {@link #NONE}, or {@link #UNDECIDED}. */
  int choose(List<@Nullable WaitCondition> requests, Pick pick);

  /** Lets the other ranks catch up, before a call whose result depends on how far they have got. */
  void yieldTurn();

  /** Waits until this rank may lock a target's part of a window. */
  default void locking(MatchingContext window, int target, boolean exclusive) {}

  default void unlocked(MatchingContext window, int target, boolean exclusive) {}

  /**
   * Waits until this rank may make an atomic access to the bytes from {@code low} up to {@code
   * high}. The order of two accesses does not matter if they have the same {@code family}, not 0.
   */
  default void accessing(MatchingContext window, int target, long low, long high, int family) {}

  default void enteringCollective(MatchingContext channel) {}

  /** This rank has left a collective that no rank can leave before all have entered. */
  default void synchronised(MatchingContext channel) {}

  /** The program does something whose choices the scheduler cannot make. The text follows "it". */
  void refuse(String reason);

  /** This rank's process is about to end, and has sent all that it will. */
  void exit();
}
