package dev.huddlempi.transport.progress;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.protocol.FlowControl;
import dev.huddlempi.transport.protocol.ProtocolState;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.ForeignLinks;
import dev.huddlempi.transport.spi.Link;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The processes that an endpoint can reach. Waiting on this object flushes the sends: it is met
 * when no message is left for a peer that still runs.
 */
final class Peers implements WaitCondition {
  private final ProtocolState state;
  private final PolledPeers polled;
  private final @Nullable ForeignLinks foreignLinks;
  private final int ranks;

  /** The ranks of this job, and then the processes of other jobs that are still running. */
  private final List<Peer> live = new ArrayList<>();

  /** The memory of a job that has ended is unmapped once no channel refers to its peers. */
  private final Map<Integer, WeakReference<Peer>> byId = new ConcurrentHashMap<>();

  Peers(Fabric fabric, ProtocolState state, PolledPeers polled) {
    this.state = state;
    this.polled = polled;
    foreignLinks = fabric.foreignLinks();
    ranks = fabric.links().size();
    for (int rank = 0; rank < ranks; rank++) {
      polled.addRank(rank, add(fabric.links().get(rank), FlowControl.initialCredit(ranks)));
    }
  }

  private Peer add(Link link, long credit) {
    Peer peer = new Peer(state, link, credit);
    live.add(peer);
    byId.put(link.processId(), new WeakReference<>(peer));
    return peer;
  }

  @Nullable Peer find(int processId) {
    WeakReference<Peer> known = byId.get(processId);
    return known == null ? null : known.get();
  }

  /** Drops the peers whose jobs have ended, and adds those of these processes that are new. */
  void linkTo(Map<Integer, String> addresses) throws IOException {
    ForeignLinks links = requireNonNull(foreignLinks);
    byId.values().removeIf(known -> known.refersTo(null));
    for (int i = live.size() - 1; i >= ranks; i--) {
      if (live.get(i).sendProtocol.isIdle() && links.closeIfEnded(live.get(i).link)) {
        polled.remove(live.remove(i));
      }
    }
    for (Map.Entry<Integer, String> process : addresses.entrySet()) {
      Peer known = find(process.getKey());
      if (known == null) {
        // Both ends must arrive at the same credit, whatever the sizes of their jobs.
        polled.add(add(links.open(process.getKey(), process.getValue()), FlowControl.LEAST_BYTES));
      } else if (!known.link.address().equals(process.getValue())) {
        throw new IOException("two jobs have drawn the same id; start one of them again");
      }
    }
  }

  /** Wakes the progress threads of the peers that hold up this rank's transfers. */
  void wakeStalled() {
    for (Peer peer : live) {
      if (peer.receiveProtocol.isFilling()
          || (!peer.sendProtocol.isIdle() && peer.link.writer().hasUnread())) {
        peer.link.wakeProgressThread();
      }
    }
  }

  @Override
  public boolean isMet() {
    for (Peer peer : live) {
      if (!peer.sendProtocol.isIdle() && !peer.link.isGone()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    live.forEach(peer -> peer.sendProtocol.explain(needs));
  }
}
