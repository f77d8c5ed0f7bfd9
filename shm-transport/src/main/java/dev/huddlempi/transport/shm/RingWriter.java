package dev.huddlempi.transport.shm;

import static dev.huddlempi.agrona.BitUtil.CACHE_LINE_LENGTH;

import dev.huddlempi.agrona.BitUtil;
import dev.huddlempi.agrona.UnsafeApi;
import dev.huddlempi.agrona.concurrent.UnsafeBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.RecordDescriptor;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.link.FrameWriter;
import dev.huddlempi.transport.memory.RawCopy;
import dev.huddlempi.transport.memory.Region;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The sending end of a ring. Agrona claims the room for a record, unless the record is a whole
 * message that fits the lines cleared in advance. That leaves a short message little code to run.
 */
final class RingWriter implements FrameWriter {
  private static final int AHEAD_BYTES = 1024;

  /** Small enough that the two copies overlap early. A long message gains more from fewer parts. */
  private static final int PART_BYTES = 32 * 1024;

  private static final int LONG_BYTES = 16 * PART_BYTES;
  private static final long NO_ROOM = 0;

  /** Keeps the ring mapped: an outbox may ask {@link #hasRead} long after the link has gone. */
  @SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"})
  private final Rings rings;

  private final OneToOneRingBuffer ring;
  private final long start;
  private final long mask;
  private final int largestPayload;
  private final long tailAddress;
  private final long headCacheAddress;
  private final Outbox outbox;
  private final DoorbellRinger ringer;
  private long knownReadPosition;
  private long lastChunkPosition;

  /** The lines from the tail up to and with the one at this position are free, and read as such. */
  private long clearedPosition;

  RingWriter(Rings rings, Outbox outbox, DoorbellRinger ringer) {
    this.rings = rings;
    start = rings.outAddress();

    this.outbox = outbox;
    this.ringer = ringer;
    ring = new OneToOneRingBuffer(new UnsafeBuffer(start, rings.bytes()));
    largestPayload = ring.maxMsgLength() - FrameDescriptor.PAYLOAD_OFFSET;
    mask = ring.capacity() - 1L;
    tailAddress = start + ring.capacity() + RingBufferDescriptor.TAIL_POSITION_OFFSET;
    headCacheAddress = start + ring.capacity() + RingBufferDescriptor.HEAD_CACHE_POSITION_OFFSET;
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
    long tail = UnsafeApi.getLong(null, tailAddress);
    long length =
        (FrameDescriptor.WHOLE_PAYLOAD_OFFSET + bytes + CACHE_LINE_LENGTH - 1) & -CACHE_LINE_LENGTH;
    if (bytes > largestPayload
        || tail + length > clearedPosition
        || (tail & mask) + length > mask + 1) {
      return bytes <= largestPayload
          && sendWholeClaimed(context, source, tag, stamp, base, address, (int) bytes);
    }
    long record = start + (tail & mask);
    FrameDescriptor.writeEnvelope(record, context, source, tag, stamp);
    RawCopy.copy(base, address, null, record + FrameDescriptor.WHOLE_PAYLOAD_OFFSET, bytes);
    UnsafeApi.putInt(
        null, record + FrameDescriptor.TYPE_OFFSET, FrameDescriptor.WHOLE + (int) bytes);
    VarHandle.releaseFence();
    UnsafeApi.putInt(null, record, (int) length);
    UnsafeApi.putLong(null, tailAddress, tail + length);
    ringer.signalFrame();
    if (clearedPosition - tail < 2 * length + AHEAD_BYTES / 2) {
      clearLinesAhead((int) length + AHEAD_BYTES);
    }
    return true;
  }

  private boolean sendWholeClaimed(
      long context,
      int source,
      int tag,
      long stamp,
      @Nullable Object base,
      long address,
      int bytes) {
    long record =
        claim(FrameDescriptor.WHOLE + bytes, FrameDescriptor.WHOLE_PAYLOAD_OFFSET + bytes);
    if (record == NO_ROOM) {
      return false;
    }
    FrameDescriptor.writeEnvelope(record, context, source, tag, stamp);
    RawCopy.copy(base, address, null, record + FrameDescriptor.WHOLE_PAYLOAD_OFFSET, bytes);
    commit(record);
    clearLinesAhead(BitUtil.align(bytes, CACHE_LINE_LENGTH) + AHEAD_BYTES);
    return true;
  }

  /**
   * Empties the lines that the next such frames will fill. The peer's cache still holds them from
   * the last lap, and this way they come over together, while no message waits for them.
   */
  private void clearLinesAhead(int bytes) {
    long tail = UnsafeApi.getLong(null, tailAddress);
    long last = tail + bytes;
    if (last > clearedPosition && hasRead(last + CACHE_LINE_LENGTH - (mask + 1))) {
      for (long line = Math.max(tail, clearedPosition); line < last; ) {
        line += CACHE_LINE_LENGTH;
        UnsafeApi.putLong(null, start + (line & mask), 0);
      }
      clearedPosition = last;
      // Agrona's arithmetic needs its copy of the head to stay within a lap of the tail.
      UnsafeApi.putLong(null, headCacheAddress, knownReadPosition);
    }
  }

  @Override
  public long send(Frame frame, Region data, long position, long length) {
    return length <= largestPayload
        ? sendInRing(frame, data, position, (int) length)
        : sendInChunk(frame, data, position, length);
  }

  private long sendInRing(Frame frame, Region data, long position, int bytes) {
    long record = claim(frame.kind, FrameDescriptor.PAYLOAD_OFFSET + bytes);
    if (record == NO_ROOM) {
      return FULL;
    }
    FrameDescriptor.write(record, frame, bytes);
    data.copyTo(position, record + FrameDescriptor.PAYLOAD_OFFSET, bytes);
    commit(record);
    return bytes;
  }

  private long sendInChunk(Frame frame, Region data, long position, long length) {
    int entry = outbox.findFree();
    if (entry == Outbox.NONE) {
      // Wait only for chunks that this peer holds: another may sit on its own for long.
      return hasRead(lastChunkPosition) ? sendInRing(frame, data, position, largestPayload) : FULL;
    }
    long record = claim(frame.kind | FrameDescriptor.IN_OUTBOX, CACHE_LINE_LENGTH);
    if (record == NO_ROOM) {
      return FULL;
    }
    int bytes =
        (int) Math.min(length, data.bytes() < LONG_BYTES ? PART_BYTES : outbox.chunkBytes());

    int chunk = outbox.chunkOf(entry);
    data.copyTo(position, outbox.addressOf(chunk), bytes);
    FrameDescriptor.write(record, frame, bytes);
    UnsafeApi.putInt(null, record + FrameDescriptor.CHUNK_OFFSET, chunk);
    UnsafeApi.putInt(null, record + FrameDescriptor.CHUNK_ENTRY_OFFSET, outbox.offsetOf(entry));
    lastChunkPosition = ring.producerPosition();
    outbox.lend(entry, this, lastChunkPosition);
    commit(record);
    return bytes;
  }

  private long claim(int type, int end) {
    int index = ring.tryClaim(type, FrameDescriptor.claimLength(end));
    return index < 0 ? NO_ROOM : start + index - RecordDescriptor.HEADER_LENGTH;
  }

  private void commit(long record) {
    ring.commit((int) (record - start) + RecordDescriptor.HEADER_LENGTH);
    ringer.signalFrame();
  }

  /** Whether the peer has read the ring up to a position. */
  boolean hasRead(long position) {
    if (knownReadPosition < position) {
      knownReadPosition = ring.consumerPosition();
    }
    return knownReadPosition >= position;
  }

  @Override
  public boolean hasUnread() {
    return !hasRead(ring.producerPosition());
  }
}
