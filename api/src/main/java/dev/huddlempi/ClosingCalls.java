package dev.huddlempi;

import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.progress.WaitAbandonedException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The collective calls that programs make in {@code finally} or try-with-resources. A rank that has
 * thrown makes such a call alone, and its exception stays hidden while the call waits. So once the
 * job is deadlocked these calls give up, and let the exception go on its way.
 */
final class ClosingCalls {
  private final Set<Thread> callers = ConcurrentHashMap.newKeySet();
  private volatile boolean abandoned;

  /** Returns false if the call must be given up. {@link #leave} has to follow. */
  boolean enter() {
    callers.add(Thread.currentThread());
    return !abandoned;
  }

  void leave() {
    callers.remove(Thread.currentThread());
  }

  /** Try-with-resources adds what this throws to the program's own exception. */
  void run(Runnable close) {
    try {
      if (enter()) {
        close.run();
        return;
      }
    } catch (WaitAbandonedException deadlocked) {
      // It is reported below, with the rank and the line.
    } finally {
      leave();
    }
    throw new MpiException(ErrorClass.OTHER, "cannot complete, because the job is deadlocked.");
  }

  /** Returns whether any thread is in such a call. */
  boolean abandon(Endpoint endpoint) {
    abandoned = true;
    Set<Thread> waiting = Set.copyOf(callers);
    endpoint.abandonWaits(waiting);
    return !waiting.isEmpty();
  }
}
