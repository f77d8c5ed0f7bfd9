package dev.huddlempi.cluster;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameReader;
import dev.huddlempi.transport.spi.FrameWriter;
import dev.huddlempi.transport.spi.Link;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The link to one peer, over the rank's {@link PacketExchange}. Within a host it can also map the
 * peer's window memory.
 */
final class NativeLink implements Link, FrameWriter, FrameReader {
  private final PacketExchange exchange;
  private final PacketExchange.Inbox inbox;
  private final NativeJob.Member peer;
  private final Frame whole = new Frame();

  NativeLink(PacketExchange exchange, NativeJob.Member peer) {
    this.exchange = exchange;
    this.peer = peer;
    inbox = exchange.inbox(peer.rank());
    whole.kind = Frame.EAGER;
  }

  /** Process ids start at 1: a context id holds its maker's id, and those with 0 are reserved. */
  @Override
  public int processId() {
    return peer.rank() + 1;
  }

  @Override
  public int host() {
    return peer.host();
  }

  @Override
  public String address() {
    return peer.directoryName();
  }

  @Override
  public boolean sendWhole(
      long context,
      int source,
      int tag,
      long stamp,
      @Nullable Object base,
      long address,
      long bytes) {
    if (bytes > Math.min(PacketExchange.LONG_PAYLOAD_BYTES, Link.EAGER_BYTES)) {
      return false;
    }
    whole.context = context;
    whole.source = source;
    whole.tag = tag;
    whole.stamp = stamp;
    whole.total = bytes;
    return send(whole, Regions.ofRange(base, address, bytes), 0, bytes) != FULL;
  }

  @Override
  public long send(Frame frame, Region data, long position, long length) {
    return exchange.send(peer.rank(), frame, data, position, length);
  }

  @Override
  public boolean canSendZeroCopy(Region data, long position) {
    return !exchange.isSelf(peer.rank())
        && data.bytes() - position > Link.EAGER_BYTES
        && ZeroCopyTransfer.supports(data);
  }

  @Override
  public long sendZeroCopy(Frame frame, Region data, long position) {
    return exchange.sendZeroCopy(peer.rank(), frame, data, position);
  }

  @Override
  public void receiveZeroCopy(Region room, long position) {
    exchange.receiveZeroCopy(peer.rank(), room, position);
  }

  @Override
  public boolean hasInput() {
    return exchange.hasInput(inbox);
  }

  @Override
  public @Nullable Frame peek() {
    PacketExchange.Packet packet = inbox.packets.peek();
    return packet == null ? null : packet.frame;
  }

  @Override
  public void consume() {
    exchange.consume(inbox);
  }

  @Override
  public FrameWriter writer() {
    return this;
  }

  @Override
  public FrameReader reader() {
    return this;
  }

  @Override
  public boolean isGone() {
    return inbox.gone;
  }

  @Override
  public ByteBuffer mapSlab(int slab) throws IOException {
    return HostHeap.map(peer, slab);
  }
}
