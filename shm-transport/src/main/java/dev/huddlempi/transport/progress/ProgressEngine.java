package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.ProtocolState;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameReader;

/** Makes progress: reads the peers' frames in turn, and runs the protocol's deferred work. */
final class ProgressEngine extends ProtocolState {
  /** A peer's turn ends after this many frames, so that it cannot starve the others. */
  private static final int FRAMES_PER_TURN = 64;

  final Peers peers;
  final PolledPeers polled;

  private int passes;
  private long moves;

  ProgressEngine(Fabric fabric) {
    polled = new PolledPeers(fabric.activeSenders(), fabric.links().size());
    peers = new Peers(fabric, this, polled);
  }

  /** Changes whenever some thread looks for work. The progress thread reads it without the lock. */
  int passes() {
    return passes;
  }

  /** How many passes have found something to do. */
  long moves() {
    return moves;
  }

  /** Gives each peer a turn, until the condition is met. Returns whether any work was done. */
  boolean progress(WaitCondition condition) {
    passes++;
    boolean moved = false;
    int turns = 0;
    for (Peer peer = polled.nextWithInput(); peer != null; peer = polled.nextWithInput()) {
      moved = true;
      if (read(peer, condition) || ++turns >= polled.size()) {
        break;
      }
    }
    if (moved) {
      moves++;
    }
    return (deferredTasks > 0 && runDeferred()) || moved;
  }

  /** Whether a frame waits to be read, or deferred work was possible. That is done at once. */
  boolean hasWork() {
    return polled.nextWithInput() != null || (deferredTasks > 0 && runDeferred());
  }

  /**
   * Reads what a peer has sent for the receives that are posted, so that the next ones can take
   * their messages straight from the link. It runs no continuation, because its caller may be in
   * the middle of a collective's schedule.
   */
  void catchUp(Peer peer, Receive latest) {
    if (posted.size() > 1 && peer.reader.hasInput()) {
      read(peer, latest);
      moves++;
    }
  }

  /** Reads one peer's frames. Returns true if it has stopped because the condition is met. */
  private boolean read(Peer peer, WaitCondition condition) {
    FrameReader reader = peer.reader;
    int frames = 0;
    for (Frame frame = reader.peek(); frame != null; frame = reader.peek()) {
      int source = frame.source;
      peer.receiveProtocol.onFrame(frame);
      reader.consume();

      // Polling for the next frame may miss the cache, so a call that is complete skips it, unless
      // a posted receive expects that frame.
      if (!posted.startsWith(source) && condition.isMet()) {
        return true;
      }
      if (++frames == FRAMES_PER_TURN) {
        return false;
      }
    }
    return false;
  }

  private boolean runDeferred() {
    boolean moved = runDeferredTasks();
    if (moved) {
      moves++;
    }
    return moved;
  }

  /**
   * Whether a receive may take its message straight from a link: no work is unfinished, and no
   * posted receive could match first. The call counts as a pass, which keeps the progress thread
   * away.
   */
  boolean mayBypassPosted(long context, int source, int tag) {
    passes++;
    return (deferredTasks | unfinishedTransfers) == 0
        && (posted.isEmpty() || !posted.mayMatch(context, source, tag));
  }
}
