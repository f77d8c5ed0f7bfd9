package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.link.BoardEntry;
import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.agrona.BufferUtil;
import org.jspecify.annotations.Nullable;

/** A link made of two rings, to a rank of this job or of another. */
final class RingLink implements Link {
  /** The peer's. */
  private final JobSegment segment;

  private final int peer;
  private final Rings rings;
  private final Bell peerBell;
  private final RingWriter writer;
  private final RingReader reader;
  private final Map<Integer, WeakReference<ByteBuffer>> slabs = new HashMap<>();

  RingLink(Outbox outbox, JobSegment segment, int peer, Rings rings) {
    this.segment = segment;
    this.peer = peer;
    this.rings = rings;
    peerBell = new Bell(segment, peer);
    writer = new RingWriter(rings, outbox, peerBell);
    boolean trades = rings.liesIn(segment) && rings.inOffset() != rings.outOffset();
    reader =
        new RingReader(
            rings.inAddress(),
            rings.bytes(),
            BufferUtil.address(segment.memory()),
            peerBell,
            trades ? outbox : null);
  }

  void hangUp() {
    peerBell.hangUp();
  }

  @Override
  public String address() {
    return segment.directory().toString();
  }

  @Override
  public int processId() {
    return segment.processId(peer);
  }

  @Override
  public boolean sendWhole(long context, int source, int tag, long stamp, Region data) {
    return writer.sendWhole(context, source, tag, stamp, data);
  }

  @Override
  public long send(Frame frame, Region data, long position, long length) {
    return writer.send(frame, data, position, length);
  }

  @Override
  public boolean hasInput() {
    return reader.hasInput();
  }

  @Override
  public @Nullable Frame takeWhole(long context, int tag, Region room) {
    return reader.takeWhole(context, tag, room);
  }

  @Override
  public @Nullable Frame peek() {
    return reader.peek();
  }

  @Override
  public void readAhead() {
    reader.readAhead();
  }

  @Override
  public void consume() {
    reader.consume();
  }

  @Override
  public void wakeIfAsleep() {
    peerBell.ringIf(Bell.ARMED);
  }

  @Override
  public boolean isResting() {
    return peerBell.isResting();
  }

  @Override
  public boolean hasUnread() {
    return writer.hasUnread();
  }

  @Override
  public void urge() {
    peerBell.ringHelper();
  }

  @Override
  public boolean isGone() {
    return segment.isGone(peer);
  }

  @Override
  public @Nullable BoardEntry boardEntry(int index) {
    if (!rings.liesIn(segment)) {
      return null;
    }
    SegmentDescriptor descriptor = segment.descriptor();
    return new BoardEntry(
        segment.memory(),
        descriptor.boardEntryOffset(peer, index),
        descriptor.boardHalfBytes(),
        descriptor.boardPayloadBytes());
  }

  @Override
  public synchronized ByteBuffer mapSlab(int slab) throws IOException {
    slabs.values().removeIf(known -> known.refersTo(null));
    WeakReference<ByteBuffer> known = slabs.get(slab);
    ByteBuffer mapping = known == null ? null : known.get();
    if (mapping == null) {
      mapping = SlabHeap.map(segment.directory(), peer, slab);
      slabs.put(slab, new WeakReference<>(mapping));
    }
    return mapping;
  }
}
