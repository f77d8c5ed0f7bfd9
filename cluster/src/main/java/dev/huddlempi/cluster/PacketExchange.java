package dev.huddlempi.cluster;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameWriter;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Sends and receives all of a rank's packets through the native MPI. A few receives from any source
 * stay posted, so neither memory nor the cost of a poll grows with the job. The methods are
 * synchronized because the rank's exit may run while another thread is in an MPI call.
 */
final class PacketExchange {
  static final int LONG_PAYLOAD_BYTES = 256 * 1024;
  private static final int LONG_SLOTS = 16;
  private static final int SHORT_PAYLOAD_BYTES = 2 * 1024;
  private static final int SHORT_SLOTS = 64;
  private static final int RECEIVES = 8;

  /** The most bytes of one direct transfer, which blocks other peers and garbage collection. */
  private static final int DIRECT_BYTES = 8 << 20;

  private static final long CLOSING_PAUSE_NANOS = 500_000;

  private final SendSlots shortSlots;
  private final SendSlots longSlots;
  private final List<Inbox> inboxes;

  /** The posted receives, in the order in which the native MPI matches them. */
  private final ArrayDeque<Packet> posted = new ArrayDeque<>();

  /** Packets that have been read. Posting them again waits for the next poll, to reply sooner. */
  private final ArrayDeque<Packet> consumed = new ArrayDeque<>();

  /** Buffers for messages to this rank itself, which never reach the native MPI. */
  private final ArrayDeque<Packet> selfPackets = new ArrayDeque<>();

  private final int rank;
  private int polls;
  private int peersGone;
  private boolean closed;
  private volatile boolean sending;

  /** A receive's buffer, whose pages cost memory only once touched, and the frame in it. */
  static final class Packet {
    final Frame frame = new Frame();
    private final long address =
        NativeMemory.allocate(PacketDescriptor.PAYLOAD_OFFSET + LONG_PAYLOAD_BYTES);
    private final long request = NativeMemory.allocate(NonblockingCalls.REQUEST_BYTES);
  }

  /** The packets that have arrived from one peer. */
  static final class Inbox {
    final ArrayDeque<Packet> packets = new ArrayDeque<>(0);
    volatile boolean gone;
    private int checkedAtPoll;
  }

  PacketExchange(int rank, int size) {
    this.rank = rank;
    shortSlots = new SendSlots(SHORT_SLOTS, SHORT_PAYLOAD_BYTES, rank);
    longSlots = new SendSlots(LONG_SLOTS, LONG_PAYLOAD_BYTES, rank);
    inboxes = Stream.generate(Inbox::new).limit(size).toList();
    for (int i = 0; i < RECEIVES; i++) {
      post(new Packet());
      selfPackets.add(new Packet());
    }
  }

  Inbox inbox(int peer) {
    return inboxes.get(peer);
  }

  boolean isSelf(int peer) {
    return peer == rank;
  }

  /** Whether the native MPI may need calls to finish a send. Any thread may ask. */
  boolean isSending() {
    return sending;
  }

  /** Sends as much as fits one packet. Returns the bytes sent, or {@link FrameWriter#FULL}. */
  synchronized long send(int to, Frame frame, Region data, long position, long length) {
    if (closed) {
      return length;
    }
    SendSlots slots = length <= SHORT_PAYLOAD_BYTES ? shortSlots : longSlots;
    int bytes = (int) Math.min(length, slots.payloadBytes);
    if (to == rank) {
      return sendToSelf(frame, data, position, bytes) ? bytes : FrameWriter.FULL;
    }
    sending = true;
    return slots.send(to, frame, data, position, bytes) ? bytes : FrameWriter.FULL;
  }

  private boolean sendToSelf(Frame frame, Region data, long position, int bytes) {
    Packet packet = selfPackets.poll();
    if (packet != null) {
      PacketDescriptor.write(packet.address, frame, data, position, bytes, rank);
      PacketDescriptor.read(packet.address, packet.frame);
      inboxes.get(rank).packets.add(packet);
    }
    return packet != null;
  }

  /** Sends a header packet with the length of the next part, and then that part directly. */
  synchronized long sendZeroCopy(int to, Frame frame, Region data, long position) {
    int bytes = (int) Math.min(DIRECT_BYTES, data.bytes() - position);
    frame.total = bytes;
    if (send(to, frame, Regions.EMPTY, 0, 0) == FrameWriter.FULL) {
      return FrameWriter.FULL;
    }
    if (!closed) {
      ZeroCopyTransfer.send(data, position, bytes, to);
    }
    return bytes;
  }

  synchronized void receiveZeroCopy(int from, Region room, long position) {
    Packet packet = inboxes.get(from).packets.peek();
    if (packet != null) {
      ZeroCopyTransfer.receive(room, position, packet.frame.payloadBytes, from);
      packet.frame.payloadBytes = 0;
    }
  }

  /**
   * Whether a peer has sent a packet. Progress asks for each peer in turn, but one native poll
   * serves them all. So this polls only when the same peer is asked twice with no poll between.
   */
  synchronized boolean hasInput(Inbox inbox) {
    if (inbox.packets.isEmpty() && inbox.checkedAtPoll == polls && !closed) {
      polls++;
      pollNative();
    }
    inbox.checkedAtPoll = polls;
    return !inbox.packets.isEmpty();
  }

  private void pollNative() {
    while (!consumed.isEmpty()) {
      post(consumed.remove());
    }
    if (sending) {
      shortSlots.reclaim();
      longSlots.reclaim();
      sending = shortSlots.isBusy() || longSlots.isBusy();
    }
    Packet packet = posted.peek();
    if (packet != null && NonblockingCalls.test(packet.request)) {
      posted.remove();
      PacketDescriptor.read(packet.address, packet.frame);
      Inbox inbox = inboxes.get(PacketDescriptor.sender(packet.address));
      if (packet.frame.kind == PacketDescriptor.GOODBYE) {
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
      selfPackets.push(packet);
    } else if (packet != null) {
      consumed.add(packet);
    }
  }

  private void post(Packet packet) {
    NonblockingCalls.startReceive(
        packet.address, PacketDescriptor.PAYLOAD_OFFSET + LONG_PAYLOAD_BYTES, packet.request);
    posted.add(packet);
  }

  /** Sends a goodbye packet to every rank, and discards input until each has sent its own. */
  synchronized void close() {
    Frame goodbye = new Frame();
    goodbye.kind = PacketDescriptor.GOODBYE;
    for (int goodbyesSent = 1;
        goodbyesSent < inboxes.size() || peersGone < inboxes.size() - 1 || sending; ) {
      if (goodbyesSent < inboxes.size()
          && send((rank + goodbyesSent) % inboxes.size(), goodbye, Regions.EMPTY, 0, 0)
              != FrameWriter.FULL) {
        goodbyesSent++;
        continue;
      }
      int goneBefore = peersGone;
      pollNative();
      if (!discardReceived() && peersGone == goneBefore) {
        LockSupport.parkNanos(CLOSING_PAUSE_NANOS);
      }
    }
    closed = true;
    inboxes.get(rank).gone = true;
    posted.forEach(packet -> NonblockingCalls.cancel(packet.request));
  }

  private boolean discardReceived() {
    boolean any = holdsPackets();
    for (int peer = 0; holdsPackets(); peer++) {
      Inbox inbox = inboxes.get(peer);
      for (Packet packet = inbox.packets.peek(); packet != null; packet = inbox.packets.peek()) {
        if (packet.frame.kind == Frame.ZERO_COPY && packet.frame.payloadBytes > 0) {
          receiveZeroCopy(peer, Regions.EMPTY, 0);
        }
        consume(inbox);
      }
    }
    return any;
  }

  private boolean holdsPackets() {
    return posted.size() + consumed.size() < RECEIVES;
  }
}
