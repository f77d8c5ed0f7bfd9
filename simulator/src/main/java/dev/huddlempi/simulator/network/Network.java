package dev.huddlempi.simulator.network;

import dev.huddlempi.simulator.protocol.Delivery;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The messages under way in a {@link Cluster}. A message first waits out the latency, and for the
 * messages before it between the same two ranks. Its bytes then flow at an equal share of the
 * sender's outgoing link or of the receiver's incoming link, whichever share is less.
 */
final class Network {
  private final Cluster cluster;
  private final int ranks;

  /**
   * Ties go by the rank that made an item and by its own order, which unlike the order of their
   * news never varies.
   */
  private final TreeSet<Item> agenda =
      new TreeSet<>(
          Comparator.<Item>comparingDouble(item -> item.due)
              .thenComparing(item -> item.kind == Delivery.Kind.TIME)
              .thenComparingInt(item -> item.kind == Delivery.Kind.PAYLOAD ? item.to : item.from)
              .thenComparingLong(item -> item.sequence));

  private final long[] sequences;

  /** By pair of ranks: the message that flows, and then those that wait for it. */
  private final Map<Integer, ArrayDeque<Item>> connections = new HashMap<>();

  /** The flows through each link. A node's outgoing link is even, and its incoming one odd. */
  private final Map<Integer, Set<Item>> flows = new HashMap<>();

  /** A delivery that is due at a rank. */
  record Arrival(int rank, Delivery delivery) {}

  private static final class Item {
    final Delivery.Kind kind;
    final int from;
    final int to;
    final int id;
    final long sequence;

    /** When its latency ends, or once it flows, when it will arrive at its present rate. */
    double due;

    double bytesLeft;
    double rate;
    double countedUntil;
    boolean flowing;

    Item(Delivery.Kind kind, int from, int to, int id, long sequence) {
      this.kind = kind;
      this.from = from;
      this.to = to;
      this.id = id;
      this.sequence = sequence;
    }
  }

  Network(Cluster cluster, int ranks) {
    this.cluster = cluster;
    this.ranks = ranks;
    sequences = new long[ranks];
  }

  void send(int from, int to, int id, long bytes, double time) {
    Item message = new Item(Delivery.Kind.MESSAGE, from, to, id, sequences[from]++);
    message.bytesLeft = (double) bytes;
    message.due = time + (isLocal(message) ? cluster.memoryLatency() : cluster.latency());
    agenda.add(message);
  }

  /**
   * Lets the data of a message flow, whose envelope has come ahead and has matched at this time.
   */
  void sendPayload(int from, int to, int id, long bytes, double time) {
    Item payload = new Item(Delivery.Kind.PAYLOAD, from, to, id, sequences[to]++);
    payload.bytesLeft = (double) bytes;
    payload.due = time;
    agenda.add(payload);
  }

  /** Adds something that reaches a rank at a given time, and uses no link. */
  void signal(Delivery.Kind kind, int from, int to, int id, double time) {
    Item signal = new Item(kind, from, to, id, sequences[from]++);
    signal.due = time;
    agenda.add(signal);
  }

  /** When the next thing happens; infinite if nothing will. */
  double nextTime() {
    return agenda.isEmpty() ? Double.POSITIVE_INFINITY : agenda.first().due;
  }

  /** Lets the next thing happen. Returns null unless that is an arrival. */
  @Nullable Arrival advance() {
    Item item = agenda.first();
    agenda.remove(item);
    double now = item.due;
    if (item.kind == Delivery.Kind.MESSAGE || item.kind == Delivery.Kind.PAYLOAD) {
      ArrayDeque<Item> connection =
          connections.computeIfAbsent(item.from * ranks + item.to, first -> new ArrayDeque<>(1));
      if (!item.flowing) {
        connection.add(item);
        if (connection.size() == 1) {
          start(item, now);
        }
        return null;
      }
      finish(connection.remove(), now);
      if (!connection.isEmpty()) {
        start(connection.element(), now);
      }
    }
    return new Arrival(item.to, new Delivery(item.kind, item.from, item.id, now));
  }

  private boolean isLocal(Item message) {
    return cluster.nodeOf(message.from) == cluster.nodeOf(message.to);
  }

  private boolean usesLinks(Item message) {
    return !isLocal(message) && Double.isFinite(cluster.bandwidth());
  }

  private Set<Item> outgoing(Item message) {
    return flows.computeIfAbsent(2 * cluster.nodeOf(message.from), first -> new LinkedHashSet<>());
  }

  private Set<Item> incoming(Item message) {
    return flows.computeIfAbsent(
        2 * cluster.nodeOf(message.to) + 1, first -> new LinkedHashSet<>());
  }

  private void start(Item message, double now) {
    message.flowing = true;
    message.countedUntil = now;
    if (usesLinks(message) && message.bytesLeft > 0) {
      outgoing(message).add(message);
      incoming(message).add(message);
      shareLinksOf(message, now);
    } else {
      message.due = now + message.bytesLeft / cluster.memoryBandwidth();
      agenda.add(message);
    }
  }

  private void finish(Item message, double now) {
    if (message.rate > 0) {
      outgoing(message).remove(message);
      incoming(message).remove(message);
      shareLinksOf(message, now);
    }
  }

  private void shareLinksOf(Item message, double now) {
    outgoing(message).forEach(flow -> updateRate(flow, now));
    incoming(message).forEach(flow -> updateRate(flow, now));
  }

  private void updateRate(Item flow, double now) {
    double rate = cluster.bandwidth() / Math.max(outgoing(flow).size(), incoming(flow).size());
    if (rate != flow.rate) {
      agenda.remove(flow);
      flow.bytesLeft = Math.max(0, flow.bytesLeft - flow.rate * (now - flow.countedUntil));
      flow.countedUntil = now;
      flow.rate = rate;
      flow.due = now + flow.bytesLeft / rate;
      agenda.add(flow);
    }
  }
}
