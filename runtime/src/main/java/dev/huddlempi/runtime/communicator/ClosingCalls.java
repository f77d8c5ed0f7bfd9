package dev.huddlempi.runtime.communicator;

import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.progress.WaitAbandonedException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The collective calls that programs make in {@code finally} or try-with-resources, such as
 * Finalize and the close of a window. A rank that has thrown makes such a call alone, and its
 * exception stays hidden while the call waits. So once the job is deadlocked these calls give up,
 * and the exception is printed.
 */
public final class ClosingCalls {
  private final Set<Thread> callers = ConcurrentHashMap.newKeySet();
  private volatile boolean abandoned;

  /** Returns false if the call has been given up. */
  public boolean tryRun(Runnable close) {
    callers.add(Thread.currentThread());
    try {
      if (abandoned) {
        return false;
      }
      close.run();
      return true;
    } catch (WaitAbandonedException deadlocked) {
      return false;
    } finally {
      callers.remove(Thread.currentThread());
    }
  }

  /** Throws if the call is given up. Try-with-resources adds that to the program's exception. */
  public void run(Runnable close) {
    if (!tryRun(close)) {
      throw ErrorKind.OTHER.error("cannot complete, because the job is deadlocked.");
    }
  }

  /** Returns whether any thread is in such a call. */
  public boolean abandon(Endpoint endpoint) {
    abandoned = true;
    Set<Thread> waiting = Set.copyOf(callers);
    endpoint.abandonWaits(waiting);
    return !waiting.isEmpty();
  }
}
