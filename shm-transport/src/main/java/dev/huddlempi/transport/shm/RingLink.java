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
import org.agrona.BitUtil;
import org.agrona.BufferUtil;
import org.agrona.MutableDirectBuffer;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.MessageHandler;
import org.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import org.agrona.concurrent.ringbuffer.RecordDescriptor;
import org.agrona.concurrent.ringbuffer.RingBuffer;
import org.jspecify.annotations.Nullable;

/** A link made of two rings, to a rank of this job or of another. */
final class RingLink implements Link, MessageHandler {
  private static final int AHEAD_BYTES = 1024;

  /** The peer's. */
  private final JobSegment segment;

  private final int peer;
  private final Rings rings;
  private final Bell peerBell;
  private final Map<Integer, WeakReference<ByteBuffer>> slabs = new HashMap<>();

  private final OneToOneRingBuffer out;
  private final long outAddress;
  private final int wholePayloadBytes;
  private final Outbox outbox;
  private final long outboxAddress;
  private long knownReadPosition;
  private long lastChunkPosition;
  private long claimedPosition;

  private final OneToOneRingBuffer in;
  private final long inAddress;
  private final long peerOutboxAddress;
  private final Frame incoming = new Frame();

  /** Lets an idle poll be a single load. */
  private long nextRecordAddress;

  RingLink(JobSegment own, int rank, Outbox outbox, JobSegment segment, int peer, Rings rings) {
    this.segment = segment;
    this.peer = peer;
    this.outbox = outbox;
    this.rings = rings;
    peerBell = new Bell(segment, peer);
    outAddress = rings.outAddress();
    out = new OneToOneRingBuffer(new RingMemory(outAddress, rings.bytes()));
    wholePayloadBytes = FrameDescriptor.largestPayload(out);
    outboxAddress = outboxAddress(own, rank);
    inAddress = rings.inAddress();
    in = new OneToOneRingBuffer(new RingMemory(inAddress, rings.bytes()));
    peerOutboxAddress = outboxAddress(segment, peer);
    nextRecordAddress = inAddress;
  }

  private static long outboxAddress(JobSegment segment, int rank) {
    return BufferUtil.address(segment.memory()) + segment.descriptor().outboxOffset(rank);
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
  public int wholePayloadBytes() {
    return wholePayloadBytes;
  }

  @Override
  public long send(Frame frame, Region data, long position, long length) {
    return length <= wholePayloadBytes
        ? sendInRing(frame, data, position, (int) length)
        : sendPart(frame, data, position, length);
  }

  private long sendInRing(Frame frame, Region data, long position, int bytes) {
    int index = out.tryClaim(frame.kind, FrameDescriptor.claimLength(bytes));
    if (index < 0) {
      return FULL;
    }
    FrameDescriptor.write(outAddress + index, frame, bytes);
    data.copyTo(position, outAddress + index + FrameDescriptor.PAYLOAD_OFFSET, bytes);
    out.commit(index);
    peerBell.ringIf(Bell.ARMED);
    if (bytes < BitUtil.CACHE_LINE_LENGTH) {
      claimLinesAhead();
    }
    return bytes;
  }

  /**
   * Writes to the free lines that the next short frames will fill. The peer's cache still holds
   * them from the last lap, and this way they come over together, while no message waits for them.
   */
  private void claimLinesAhead() {
    long next = out.producerPosition() + BitUtil.CACHE_LINE_LENGTH;
    long end = next + AHEAD_BYTES;
    if (claimedPosition <= next + AHEAD_BYTES / 2 && hasRead(end - out.capacity())) {
      for (long line = Math.max(next, claimedPosition);
          line < end;
          line += BitUtil.CACHE_LINE_LENGTH) {
        UnsafeApi.putLong(outAddress + (line & (out.capacity() - 1)), 0);
      }
      claimedPosition = end;
    }
  }

  private long sendPart(Frame frame, Region data, long position, long length) {
    int chunk = outbox.findFree();
    if (chunk == Outbox.NONE) {
      // Wait only for chunks that this peer holds: another may sit on its own for long.
      return hasRead(lastChunkPosition)
          ? sendInRing(frame, data, position, wholePayloadBytes)
          : FULL;
    }
    int index =
        out.tryClaim(
            frame.kind | FrameDescriptor.IN_OUTBOX, FrameDescriptor.claimLength(Integer.BYTES));
    if (index < 0) {
      return FULL;
    }
    int bytes = (int) Math.min(length, Outbox.CHUNK_BYTES);
    data.copyTo(position, outboxAddress + chunk, bytes);
    FrameDescriptor.write(outAddress + index, frame, bytes);
    UnsafeApi.putInt(outAddress + index + FrameDescriptor.PAYLOAD_OFFSET, chunk);
    out.commit(index);
    lastChunkPosition = out.producerPosition();
    outbox.lend(this, lastChunkPosition);
    peerBell.ringIf(Bell.ARMED);
    return bytes;
  }

  /** Whether the peer has read its ring up to a position. */
  boolean hasRead(long position) {
    if (knownReadPosition < position) {
      knownReadPosition = out.consumerPosition();
    }
    return knownReadPosition >= position;
  }

  @Override
  public boolean hasInput() {
    return UnsafeApi.getIntAcquire(null, nextRecordAddress) > 0;
  }

  @Override
  public @Nullable Frame peek() {
    while (hasInput()) {
      int type = UnsafeApi.getInt(nextRecordAddress + RecordDescriptor.typeOffset(0));
      if (type != RingBuffer.PADDING_MSG_TYPE_ID) {
        FrameDescriptor.read(
            nextRecordAddress + RecordDescriptor.HEADER_LENGTH, type, peerOutboxAddress, incoming);
        return incoming;
      }
      // A read stops at the ring's end, so this drops the padding alone.
      nextRecordAddress = inAddress;
      consume();
    }
    return null;
  }

  @Override
  public void consume() {
    // One frame only: a look at the next would miss the cache while a receive waits to return.
    in.read(this, 1);
    peerBell.ringIf(Bell.WANTS_ROOM);
  }

  @Override
  public void onMessage(int type, MutableDirectBuffer ring, int index, int length) {
    nextRecordAddress = inAddress + ((index + length) & (in.capacity() - 1));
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
    return !hasRead(out.producerPosition());
  }

  @Override
  public void urge() {
    peerBell.ring();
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
      mapping = SharedFiles.map(SlabHeap.file(segment, peer, slab));
      slabs.put(slab, new WeakReference<>(mapping));
    }
    return mapping;
  }
}
