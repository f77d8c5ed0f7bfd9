package dev.huddlempi.cluster;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameWriter;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * All of a rank's traffic on the native MPI. A few receives from any rank stay posted, so its
 * memory and the cost of a look do not grow with the job. Its lock keeps the rank's exit apart from
 * the thread that owns the endpoint.
 */
final class Exchange {
  private static final int LONG_PAYLOAD_BYTES = 256 * 1024;
  private static final int LONG_SLOTS = 16;
  private static final int SHORT_PAYLOAD_BYTES = 2 * 1024;
  private static final int SHORT_SLOTS = 64;
  private static final int RECEIVES = 8;

  /** Bounds how long a rank serves no other peer, and its JVM cannot collect garbage. */
  private static final int DIRECT_BYTES = 8 << 20;

  private static final long CLOSING_PAUSE_NANOS = 500_000;

  private final SendSlots shortSlots;
  private final SendSlots longSlots;
  private final List<Inbox> inboxes;

  /** In the order in which the native MPI matches them. */
  private final ArrayDeque<Packet> posted = new ArrayDeque<>();

  /** Posted again at the next look, so that a reply does not wait for that. */
  private final ArrayDeque<Packet> emptied = new ArrayDeque<>();

  /** For messages to this rank itself, which never reach the native MPI. */
  private final ArrayDeque<Packet> spare = new ArrayDeque<>();

  private final int rank;
  private int looks;
  private int peersGone;
  private boolean closed;
  private volatile boolean sending;

  /** A receive's buffer, and the frame that has come in it. */
  static final class Packet {
    final Frame frame = new Frame();
    private final long address =
        Wire.allocate(PacketDescriptor.PAYLOAD_OFFSET + LONG_PAYLOAD_BYTES);
    private final long request = Wire.allocate(Wire.REQUEST_BYTES);
  }

  /** What has come from one peer. */
  static final class Inbox {
    final ArrayDeque<Packet> packets = new ArrayDeque<>(0);
    volatile boolean gone;
    private int askedAt;
  }

  Exchange(int rank, int size) {
    this.rank = rank;
    shortSlots = new SendSlots(SHORT_SLOTS, SHORT_PAYLOAD_BYTES, rank);
    longSlots = new SendSlots(LONG_SLOTS, LONG_PAYLOAD_BYTES, rank);
    inboxes = Stream.generate(Inbox::new).limit(size).toList();
    for (int i = 0; i < RECEIVES; i++) {
      post(new Packet());
      spare.add(new Packet());
    }
  }

  Inbox inbox(int peer) {
    return inboxes.get(peer);
  }

  boolean isSelf(int peer) {
    return peer == rank;
  }

  int largestPayload() {
    return LONG_PAYLOAD_BYTES;
  }

  /** Whether the native MPI may need calls to finish a send. Any thread may ask. */
  boolean isSending() {
    return sending;
  }

  /** As {@link FrameWriter#send}. */
  synchronized long send(int to, Frame frame, Region data, long position, long length) {
    if (closed) {
      return length;
    }
    SendSlots slots = length <= SHORT_PAYLOAD_BYTES ? shortSlots : longSlots;
    int bytes = (int) Math.min(length, slots.payloadBytes);
    if (to == rank) {
      return keep(frame, data, position, bytes) ? bytes : FrameWriter.FULL;
    }
    sending = true;
    return slots.send(to, frame, data, position, bytes) ? bytes : FrameWriter.FULL;
  }

  private boolean keep(Frame frame, Region data, long position, int bytes) {
    Packet packet = spare.poll();
    if (packet != null) {
      PacketDescriptor.write(packet.address, frame, data, position, bytes, rank);
      PacketDescriptor.read(packet.address, packet.frame);
      inboxes.get(rank).packets.add(packet);
    }
    return packet != null;
  }

  /**
   * As {@link FrameWriter#sendDirectly}. The frame's total tells the peer the length of the part.
   */
  synchronized long sendDirectly(int to, Frame frame, Region data, long position) {
    int bytes = (int) Math.min(DIRECT_BYTES, data.bytes() - position);
    frame.total = bytes;
    if (send(to, frame, Regions.EMPTY, 0, 0) == FrameWriter.FULL) {
      return FrameWriter.FULL;
    }
    if (!closed) {
      DirectWire.send(data, position, bytes, to);
    }
    return bytes;
  }

  synchronized void receiveDirectly(int from, Region room, long position) {
    Packet packet = inboxes.get(from).packets.peek();
    if (packet != null) {
      DirectWire.receive(room, position, packet.frame.payloadBytes, from);
      packet.frame.payloadBytes = 0;
    }
  }

  /** Looks once for a whole round of the peers: when one is asked again since the last look. */
  synchronized boolean hasInput(Inbox inbox) {
    if (inbox.packets.isEmpty() && inbox.askedAt == looks && !closed) {
      looks++;
      look();
    }
    inbox.askedAt = looks;
    return !inbox.packets.isEmpty();
  }

  private void look() {
    while (!emptied.isEmpty()) {
      post(emptied.remove());
    }
    if (sending) {
      shortSlots.reclaim();
      longSlots.reclaim();
      sending = shortSlots.isBusy() || longSlots.isBusy();
    }
    Packet packet = posted.peek();
    if (packet != null && Wire.test(packet.request)) {
      posted.remove();
      PacketDescriptor.read(packet.address, packet.frame);
      Inbox inbox = inboxes.get(PacketDescriptor.sender(packet.address));
      if (packet.frame.kind == PacketDescriptor.GONE) {
        inbox.gone = true;
        peersGone++;
        post(packet);
      } else {
        inbox.packets.add(packet);
      }
    }
  }

  /** Drops an inbox's first packet. */
  synchronized void consume(Inbox inbox) {
    Packet packet = inbox.packets.poll();
    if (packet != null && inbox == inboxes.get(rank)) {
      spare.push(packet);
    } else if (packet != null) {
      emptied.add(packet);
    }
  }

  private void post(Packet packet) {
    Wire.startReceive(
        packet.address, PacketDescriptor.PAYLOAD_OFFSET + LONG_PAYLOAD_BYTES, packet.request);
    posted.add(packet);
  }

  /** Says goodbye to every rank, and drops what comes until each has done the same. */
  synchronized void close() {
    Frame goodbye = new Frame();
    goodbye.kind = PacketDescriptor.GONE;
    for (int told = 1; told < inboxes.size() || peersGone < inboxes.size() - 1 || sending; ) {
      if (told < inboxes.size()
          && send((rank + told) % inboxes.size(), goodbye, Regions.EMPTY, 0, 0)
              != FrameWriter.FULL) {
        told++;
        continue;
      }

      int goneBefore = peersGone;
      look();
      if (!dropAll() && peersGone == goneBefore) {
        LockSupport.parkNanos(CLOSING_PAUSE_NANOS);
      }
    }
    closed = true;
    inboxes.get(rank).gone = true;
    posted.forEach(packet -> Wire.cancel(packet.request));
  }

  private boolean dropAll() {
    boolean any = holdsPackets();
    for (int peer = 0; holdsPackets(); peer++) {
      Inbox inbox = inboxes.get(peer);
      for (Packet packet = inbox.packets.peek(); packet != null; packet = inbox.packets.peek()) {
        if (packet.frame.kind == Frame.DIRECT && packet.frame.payloadBytes > 0) {
          receiveDirectly(peer, Regions.EMPTY, 0);
        }
        consume(inbox);
      }
    }
    return any;
  }

  private boolean holdsPackets() {
    return posted.size() + emptied.size() < RECEIVES;
  }
}
