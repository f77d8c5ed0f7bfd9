package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.spi.ActiveSenders;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The peers from which a frame may have come, which are polled in turn. */
final class PolledPeers {
  /** Up to this many peers are never dropped: polling them costs less than tracking them. */
  private static final int ALWAYS_KEPT = 4;

  /**
   * Idle peers are dropped after this many polls, which cost several times what it costs a sender
   * to add itself again.
   */
  private static final int POLLS_PER_SWEEP = 4096;

  private final @Nullable ActiveSenders senders;

  /** The ranks of this job, if {@link #senders} tells of them. */
  private final Peer[] byRank;

  private Peer[] polled = new Peer[ALWAYS_KEPT];
  private int count;
  private int next;
  private int untilSweep = POLLS_PER_SWEEP;

  PolledPeers(@Nullable ActiveSenders senders, int ranks) {
    this.senders = senders;
    byRank = new Peer[senders == null ? 0 : ranks];
  }

  void addRank(int rank, Peer peer) {
    if (senders == null) {
      add(peer);
    } else {
      byRank[rank] = peer;
      peer.rank = rank;
    }
  }

  void add(Peer peer) {
    if (count == polled.length) {
      polled = Arrays.copyOf(polled, 2 * count);
    }
    polled[count++] = peer;
    peer.polled = true;
    peer.heard = true;
  }

  void remove(Peer peer) {
    removeAt(Arrays.asList(polled).indexOf(peer));
    // The array must not keep the peer's memory mapped.
    polled = Arrays.copyOf(Arrays.copyOf(polled, count), polled.length);
  }

  private void removeAt(int index) {
    polled[index].polled = false;
    polled[index] = polled[--count];
    next = 0;
  }

  int size() {
    return count;
  }

  /** A peer whose frame waits to be read, or null. Peers with frames take turns. */
  @Nullable Peer nextWithInput() {
    ActiveSenders active = senders;
    if (active != null && (active.takeChange() || untilSweep < 0)) {
      update(active);
    }
    for (int left = count; left > 0; left--) {
      Peer peer = polled[next];
      next = next + 1 < count ? next + 1 : 0;
      if (peer.reader.hasInput()) {
        peer.heard = true;
        return peer;
      }
    }
    if (count > ALWAYS_KEPT && active != null) {
      untilSweep -= count;
    }
    return null;
  }

  private void update(ActiveSenders active) {
    if (untilSweep < 0) {
      untilSweep = POLLS_PER_SWEEP;
      dropIdle(active);
    }
    for (int rank = active.next(0); rank != ActiveSenders.NONE; rank = active.next(rank + 1)) {
      if (!byRank[rank].polled) {
        add(byRank[rank]);
      }
    }
  }

  private void dropIdle(ActiveSenders active) {
    for (int i = count - 1; i >= 0; i--) {
      Peer peer = polled[i];
      if (peer.rank != Peer.ALWAYS_POLLED && !peer.heard) {
        active.remove(peer.rank);
        if (!peer.reader.hasInput()) {
          removeAt(i);
        }
      }
      peer.heard = false;
    }
  }
}
