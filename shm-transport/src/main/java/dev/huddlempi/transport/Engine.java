package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.link.FrameReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes progress: reads frames, sends what was waiting for room, and runs continuations. */
final class Engine {
  /** Keeps one talkative peer from starving the others. */
  private static final int FRAMES_PER_TURN = 64;

  /** With this many receives still to fill, a sender that has just been overtaken will go on. */
  private static final int BURST_RECEIVES = 8;

  /** About a microsecond. */
  private static final int SLIP_SPINS = 32;

  final MatchQueue<Receive> posted = new MatchQueue.Posted<>();
  final UnexpectedQueue unexpected = new UnexpectedQueue();

  /** The probes of blocked threads. */
  final MatchQueue<Probe> probes = new MatchQueue.Posted<>();

  private final PolledPeers polled;
  private final List<Peer> peers = new ArrayList<>();
  private final List<Outbound> blocked = new ArrayList<>();
  private final ArrayDeque<Runnable> continuations = new ArrayDeque<>();

  /** The blocked peers and the continuations together: work that needs no frame. */
  private int chores;

  private int unfinishedTransfers;
  private int receivesFilling;
  private int passes;
  private long moves;
  private boolean continuing;

  Engine(PolledPeers polled) {
    this.polled = polled;
  }

  void addRank(int rank, Peer peer) {
    peers.add(peer);
    polled.addRank(rank, peer);
  }

  void addVisitor(Peer peer) {
    peers.add(peer);
    polled.add(peer);
  }

  void removeVisitor(Peer peer) {
    peers.remove(peer);
    polled.remove(peer);
  }

  void runSoon(Runnable continuation) {
    continuations.add(continuation);
    chores++;
  }

  void setBlocked(Outbound outbound, boolean now) {
    if (now) {
      blocked.add(outbound);
    } else {
      blocked.remove(outbound);
    }
    chores += now ? 1 : -1;
  }

  void countTransfer(int change) {
    unfinishedTransfers += change;
  }

  void countFilling(int change) {
    receivesFilling += change;
  }

  /** Changes whenever some thread looks for work. The progress thread reads it without the lock. */
  int passes() {
    return passes;
  }

  /** How many passes have found something to do. */
  long moves() {
    return moves;
  }

  /** Gives each peer a turn, or stops once the goal is met. Returns whether anything happened. */
  boolean progress(Goal goal) {
    passes++;
    boolean moved = false;
    int turns = 0;
    for (Peer peer = polled.nextWithInput(); peer != null; peer = polled.nextWithInput()) {
      moved = true;
      if (read(peer, goal) || ++turns >= polled.size()) {
        break;
      }
    }
    if (moved) {
      moves++;
    }
    return (chores > 0 && doChores()) || moved;
  }

  /** Whether a frame waits to be read. What needs no frame is done at once, and counts too. */
  boolean hasWork() {
    return polled.nextWithInput() != null || (chores > 0 && doChores());
  }

  @Nullable Peer nextWithInput() {
    return polled.nextWithInput();
  }

  /**
   * Fills a burst's first receives while it is being posted, so that the others can take their
   * messages at once. It runs no continuation, since its caller may be in the midst of a schedule.
   */
  void catchUp(Peer peer, Receive latest) {
    if (posted.size() == BURST_RECEIVES && peer.reader.hasInput()) {
      read(peer, latest);
      moves++;
    }
  }

  /** Returns true if it has stopped because the goal is met. */
  private boolean read(Peer peer, Goal goal) {
    FrameReader reader = peer.reader;
    int frames = 0;
    boolean expected = false;
    for (Frame frame = reader.peek(); frame != null; frame = reader.peek()) {
      int source = frame.source;
      peer.inbound.onFrame(frame);
      reader.consume();
      expected = posted.startsWith(source);
      // A look at the next frame may miss the cache, so it is taken only if one is expected.
      if (!expected && goal.isMet()) {
        return true;
      }
      if (++frames == FRAMES_PER_TURN) {
        return false;
      }
      if (expected && frames > 1) {
        reader.readAhead();
      }
    }
    if (expected && frames > 1 && posted.size() >= BURST_RECEIVES) {
      slip();
    }
    return false;
  }

  /** Lets a sender get ahead. Each look at the line that it is about to write would stall it. */
  private static void slip() {
    for (int spun = 0; spun < SLIP_SPINS; spun++) {
      Thread.onSpinWait();
    }
  }

  private boolean doChores() {
    boolean moved = false;
    // A peer leaves the list when all its frames have gone.
    for (int i = blocked.size() - 1; i >= 0; i--) {
      moved |= blocked.get(i).flush();
    }
    if (!continuations.isEmpty() && !continuing) {
      moved = true;
      runContinuations();
    }
    if (moved) {
      moves++;
    }
    return moved;
  }

  private void runContinuations() {
    continuing = true;
    try {
      for (Runnable next = continuations.poll(); next != null; next = continuations.poll()) {
        chores--;
        next.run();
      }
    } finally {
      continuing = false;
    }
  }

  /**
   * Whether a receive may take its message straight from a link: no work waits on progress, and no
   * posted receive could come before it. This counts as a look for work.
   */
  boolean mayBypassPosted(long context, int source, int tag) {
    passes++;
    return (chores | unfinishedTransfers) == 0
        && (posted.isEmpty() || !posted.mayMatch(context, source, tag));
  }

  /** Whether nothing waits on progress, so that it can be put off for a moment. */
  boolean isQuiet() {
    return (chores | unfinishedTransfers | posted.size()) == 0;
  }

  /** Whether some work has begun and is not finished. */
  boolean hasTransfers() {
    return (chores | unfinishedTransfers) != 0;
  }

  boolean wantsRoom() {
    return !blocked.isEmpty();
  }

  /** Whether a matched message is still to come in part, from any peer. */
  boolean isFilling() {
    return receivesFilling > 0;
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

  /** Calls on the progress threads of the peers that hold up this rank's transfers. */
  void urgePeers() {
    for (Peer peer : peers) {
      if (peer.inbound.isFilling() || (!peer.outbound.isIdle() && peer.link.writer().hasUnread())) {
        peer.link.urge();
      }
    }
  }
}
