package dev.huddlempi.transport;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/** Makes progress: reads frames, sends what was waiting for room, and runs continuations. */
final class Engine {
  /** Keeps one talkative peer from starving the others. */
  private static final int FRAMES_PER_TURN = 64;

  private final MatchQueue<Receive> posted = new MatchQueue.Posted<>();
  private final MatchQueue<Arrival> unexpected = new MatchQueue.Unexpected<>();
  private final ArrayDeque<Runnable> continuations = new ArrayDeque<>();
  private Peer[] peers = new Peer[0];
  private int blockedPeers;
  private int passes;
  private long moves;
  private boolean continuing;

  void add(Peer peer) {
    peers = Arrays.copyOf(peers, peers.length + 1);
    peers[peers.length - 1] = peer;
  }

  MatchQueue<Receive> posted() {
    return posted;
  }

  MatchQueue<Arrival> unexpected() {
    return unexpected;
  }

  void runSoon(Runnable continuation) {
    continuations.add(continuation);
  }

  void countBlocked(int change) {
    blockedPeers += change;
  }

  /** Changes whenever some thread looks for work. The helper reads it without ownership. */
  int passes() {
    return passes;
  }

  /** How many passes have found something to do. */
  long moves() {
    return moves;
  }

  /** Visits every peer once, and returns whether anything happened. */
  boolean progress(Goal goal) {
    passes++;
    boolean moved = false;
    for (Peer peer : peers) {
      for (int frames = 1; peer.link.poll(peer.inbound); frames++) {
        moved = true;
        if (frames == FRAMES_PER_TURN || goal.isMet()) {
          break;
        }
      }
    }
    if (blockedPeers > 0) {
      moved |= flush();
    }
    if (!continuations.isEmpty()) {
      moved |= runContinuations();
    }
    if (moved) {
      moves++;
    }
    return moved;
  }

  private boolean flush() {
    boolean moved = false;
    for (Peer peer : peers) {
      moved |= peer.outbound.isBlocked() && peer.outbound.flush();
    }
    return moved;
  }

  private boolean runContinuations() {
    if (continuing) {
      return false;
    }
    continuing = true;
    try {
      for (Runnable next = continuations.poll(); next != null; next = continuations.poll()) {
        next.run();
      }
    } finally {
      continuing = false;
    }
    return true;
  }

  boolean wantsRoom() {
    return blockedPeers > 0;
  }

  /** Whether a frame from a peer could move some operation on. */
  boolean hasOpenWork() {
    for (Peer peer : peers) {
      if (!peer.outbound.isIdle() || !peer.inbound.isIdle()) {
        return true;
      }
    }
    return !posted.isEmpty();
  }

  /** Whether every message has left, but for those to ranks that are gone. */
  boolean hasSentAll() {
    for (Peer peer : peers) {
      if (!peer.outbound.isIdle() && !peer.link.isGone()) {
        return false;
      }
    }
    return true;
  }

  void explainUnsent(List<Need> needs) {
    for (Peer peer : peers) {
      peer.outbound.explain(needs);
    }
  }

  /** Calls on the helpers of the peers that hold up this rank's sends. */
  void urgePeers() {
    for (Peer peer : peers) {
      if (!peer.outbound.isIdle()) {
        peer.link.urge();
      }
    }
  }
}
