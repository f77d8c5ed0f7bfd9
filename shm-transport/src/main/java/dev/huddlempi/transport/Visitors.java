package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Link;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An endpoint's peers in other jobs. Once such a job has ended, progress stops looking at them, and
 * their memory goes with the last channel that names them.
 */
final class Visitors {
  private final Endpoint endpoint;
  private final Map<Integer, WeakReference<Peer>> peers = new ConcurrentHashMap<>();
  private final List<Peer> polled = new ArrayList<>();

  Visitors(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  @Nullable Peer find(int processId) {
    WeakReference<Peer> known = peers.get(processId);
    return known == null ? null : known.get();
  }

  void add(int processId, String address) throws IOException {
    Link link = endpoint.fabric().bridges().open(processId, address);
    // Both ends must arrive at the same allowance, whatever the sizes of their jobs.
    Peer peer = new Peer(endpoint, link, Credit.LEAST_BYTES);
    peers.put(processId, new WeakReference<>(peer));
    polled.add(peer);
    endpoint.engine().addVisitor(peer);
  }

  void dropEnded() {
    peers.values().removeIf(known -> known.refersTo(null));
    for (Peer peer : List.copyOf(polled)) {
      if (peer.outbound.isIdle() && endpoint.fabric().bridges().closeIfEnded(peer.link)) {
        polled.remove(peer);
        endpoint.engine().removeVisitor(peer);
      }
    }
  }
}
