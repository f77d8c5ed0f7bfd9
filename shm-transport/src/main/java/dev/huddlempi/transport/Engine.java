package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Frame;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.List;

/** Makes progress: reads frames, sends what was waiting for room, and runs continuations. */
final class Engine {
  /** Keeps one talkative peer from starving the others. */
  private static final int FRAMES_PER_TURN = 64;

  /** With this many receives still to fill, a sender that has just been overtaken will go on. */
  private static final int BURST_RECEIVES = 8;

  /** About a microsecond. */
  private static final int SLIP_SPINS = 32;

  private final MatchQueue<Receive> posted = new MatchQueue.Posted<>();
  private final MatchQueue<Arrival> unexpected = new MatchQueue.Unexpected<>();
  private final ArrayDeque<Runnable> continuations = new ArrayDeque<>();
  private Peer[] peers = new Peer[0];
  private int blockedPeers;
  private int unfinishedTransfers;
  private int passes;
  private long moves;
  private boolean continuing;

  void add(Peer peer) {
    peers = Arrays.copyOf(peers, peers.length + 1);
    peers[peers.length - 1] = peer;
  }

  void remove(Peer peer) {
    peers = Arrays.stream(peers).filter(other -> other != peer).toArray(Peer[]::new);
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

  /** Counts a look at one link as a pass, so that the helper keeps out of the way. */
  void countGlance() {
    passes++;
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
      if (peer.link.hasInput()) {
        moved |= read(peer, goal);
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

  /**
   * Fills a burst's first receives while it is being posted, so that the others can take their
   * messages at once. It runs no continuation, since its caller may be in the midst of a schedule.
   */
  void catchUp(Peer peer, Receive latest) {
    if (posted.size() == BURST_RECEIVES && peer.link.hasInput() && read(peer, latest)) {
      moves++;
    }
  }

  private boolean read(Peer peer, Goal goal) {
    int frames = 0;
    boolean expected = false;
    for (Frame frame = peer.link.peek(); frame != null; frame = peer.link.peek()) {
      int source = frame.source;
      peer.inbound.onFrame(frame);
      peer.link.consume();
      expected = posted.startsWith(source);
      // A look at the next frame may miss the cache, so it is taken only if one is expected.
      if (++frames == FRAMES_PER_TURN || (!expected && goal.isMet())) {
        return true;
      }
      if (expected && frames > 1) {
        peer.link.readAhead();
      }
    }
    if (expected && frames > 1 && posted.size() >= BURST_RECEIVES) {
      slip();
    }
    return frames > 0;
  }

  /** Lets a sender get ahead. Each look at the line that it is about to write would stall it. */
  private static void slip() {
    for (int spun = 0; spun < SLIP_SPINS; spun++) {
      Thread.onSpinWait();
    }
  }

  /** Whether nothing waits on progress, so that it can be put off for a moment. */
  boolean isQuiet() {
    return posted.isEmpty() && !hasTransfers();
  }

  /** Whether some work has begun and is not finished. */
  boolean hasTransfers() {
    return (blockedPeers | unfinishedTransfers) != 0 || !continuations.isEmpty();
  }

  boolean hasInput() {
    for (Peer peer : peers) {
      if (peer.link.hasInput()) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether it {@link #isQuiet} and no message waits for a receive. It counts as a look for work.
   */
  boolean isIdle() {
    passes++;
    return isQuiet() && unexpected.isEmpty();
  }

  void countTransfer(int change) {
    unfinishedTransfers += change;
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

  /** Whether a matched message is still to come in part, from any peer. */
  boolean isFilling() {
    for (Peer peer : peers) {
      if (peer.inbound.isFilling()) {
        return true;
      }
    }
    return false;
  }

  /** Calls on the helpers of the peers that hold up this rank's transfers. */
  void urgePeers() {
    for (Peer peer : peers) {
      if (peer.inbound.isFilling() || (!peer.outbound.isIdle() && peer.link.hasUnread())) {
        peer.link.urge();
      }
    }
  }
}
