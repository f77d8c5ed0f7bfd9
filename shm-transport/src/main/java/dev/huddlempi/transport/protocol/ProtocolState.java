package dev.huddlempi.transport.protocol;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;

/** What a rank's protocols for all its peers share: the matching queues, and the deferred work. */
public class ProtocolState {
  public final MatchQueue<Receive> posted = new MatchQueue.Posted<>();
  public final UnexpectedQueue unexpected = new UnexpectedQueue();

  /** The probes of blocked threads. */
  final MatchQueue<Probe> probes = new MatchQueue.Posted<>();

  /**
   * The backlogged senders and the continuations together: the work that needs no incoming frame.
   */
  protected int deferredTasks;

  /** The messages, in either direction, whose payload has yet to move in part. */
  protected int unfinishedTransfers;

  /** The receives that have matched, and still wait for some of their payload. */
  int receivesFilling;

  private final List<SendProtocol> backlogged = new ArrayList<>();
  private final ArrayDeque<Runnable> continuations = new ArrayDeque<>();
  private boolean continuing;

  final void defer(Runnable continuation) {
    continuations.add(continuation);
    deferredTasks++;
  }

  final void setBacklogged(SendProtocol sender, boolean now) {
    if (now) {
      backlogged.add(sender);
    } else {
      backlogged.remove(sender);
    }
    deferredTasks += now ? 1 : -1;
  }

  /** Sends what was waiting for room, and runs continuations. Returns whether anything happened. */
  protected final boolean runDeferredTasks() {
    boolean moved = false;
    // The loop runs backwards because a sender leaves the list once all its frames have gone.
    for (int i = backlogged.size() - 1; i >= 0; i--) {
      moved |= backlogged.get(i).flush();
    }
    if (continuations.isEmpty() || continuing) {
      return moved;
    }
    continuing = true;
    try {
      for (Runnable next = continuations.poll(); next != null; next = continuations.poll()) {
        deferredTasks--;
        next.run();
      }
    } finally {
      continuing = false;
    }
    return true;
  }

  /** Whether no receive is posted and no work is unfinished, so that progress can be put off. */
  public final boolean isQuiet() {
    return (deferredTasks | unfinishedTransfers | posted.size()) == 0;
  }

  /** Whether some work has begun and is not finished. */
  public final boolean hasTransfers() {
    return (deferredTasks | unfinishedTransfers) != 0;
  }

  /** Whether frames wait for room on some link. */
  public final boolean wantsRoom() {
    return !backlogged.isEmpty();
  }
}
