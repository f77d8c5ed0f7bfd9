package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.FlowControl;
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
 * An endpoint's peers in other jobs. Once such a job has ended they are no longer polled, and their
 * memory is unmapped when no channel refers to them any more.
 */
final class ForeignPeers {
  private final ProgressEngine engine;
  private final ForeignLinks links;
  private final Map<Integer, WeakReference<Peer>> peers = new ConcurrentHashMap<>();
  private final List<Peer> polled = new ArrayList<>();

  ForeignPeers(ProgressEngine engine, ForeignLinks links) {
    this.engine = engine;
    this.links = links;
  }

  @Nullable Peer find(int processId) {
    WeakReference<Peer> known = peers.get(processId);
    return known == null ? null : known.get();
  }

  void add(int processId, String address) throws IOException {
    Link link = links.open(processId, address);
    // Both ends must arrive at the same allowance, whatever the sizes of their jobs.
    Peer peer = new Peer(engine, link, FlowControl.LEAST_BYTES);
    peers.put(processId, new WeakReference<>(peer));
    polled.add(peer);
    engine.addForeign(peer);
  }

  void dropEnded() {
    peers.values().removeIf(known -> known.refersTo(null));
    for (Peer peer : List.copyOf(polled)) {
      if (peer.sendProtocol.isIdle() && links.closeIfEnded(peer.link)) {
        polled.remove(peer);
        engine.removeForeign(peer);
      }
    }
  }
}
