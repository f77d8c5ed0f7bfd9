package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.memory.RawCopy;
import dev.huddlempi.transport.memory.Region;
import java.lang.invoke.VarHandle;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.ringbuffer.RingBuffer;
import org.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of a ring. It reads Agrona's records where they lie, since a receive has to see
 * a frame before it decides to take it, and Agrona's {@code read} cannot leave one.
 */
final class RingReader {
  private static final int MOST_AHEAD_BYTES = 64 * BitUtil.CACHE_LINE_LENGTH;

  /** A look at the tail holds up the writer, so it is not taken for every record. */
  private static final int LEAST_AHEAD_BYTES = 8 * BitUtil.CACHE_LINE_LENGTH;

  private final long address;
  private final long mask;
  private final long headAddress;
  private final long tailAddress;
  private final long senderSegment;
  private final Bell peerBell;
  private final Frame frame = new Frame();

  /** This rank's, if it may trade chunks with the sender. */
  private final @Nullable Outbox trader;

  private long head;
  private long nextReadAhead;

  /** Lets an idle poll be a single load. */
  private long record;

  RingReader(long address, int bytes, long senderSegment, Bell peerBell, @Nullable Outbox trader) {
    this.address = address;
    this.senderSegment = senderSegment;
    this.peerBell = peerBell;
    this.trader = trader;
    int capacity = bytes - RingBufferDescriptor.TRAILER_LENGTH;
    mask = capacity - 1L;
    headAddress = address + capacity + RingBufferDescriptor.HEAD_POSITION_OFFSET;
    tailAddress = address + capacity + RingBufferDescriptor.TAIL_POSITION_OFFSET;
    record = address;
  }

  boolean hasInput() {
    return UnsafeApi.getIntVolatile(null, record) > 0;
  }

  @Nullable Frame takeWhole(long context, int tag, Region room) {
    long at = record;
    // Negative for every other kind of record.
    long bytes = UnsafeApi.getInt(at + FrameDescriptor.TYPE_OFFSET) - (long) FrameDescriptor.WHOLE;
    int sentTag = UnsafeApi.getInt(at + FrameDescriptor.TAG_OFFSET);
    if (bytes < 0
        || bytes > room.bytes()
        || UnsafeApi.getLong(at + FrameDescriptor.CONTEXT_OFFSET) != context
        || (sentTag != tag && tag != Frame.ANY_TAG)) {
      return null;
    }
    room.copyFrom(0, at + FrameDescriptor.WHOLE_PAYLOAD_OFFSET, bytes);
    frame.tag = sentTag;
    frame.total = bytes;
    frame.stamp = UnsafeApi.getLong(at + FrameDescriptor.STAMP_OFFSET);
    advance();
    return frame;
  }

  @Nullable Frame peek() {
    while (hasInput()) {
      int type = UnsafeApi.getInt(record + FrameDescriptor.TYPE_OFFSET);
      if (type != RingBuffer.PADDING_MSG_TYPE_ID) {
        FrameDescriptor.read(record, type, senderSegment, frame);
        return frame;
      }
      advance();
    }
    return null;
  }

  /**
   * Fetches the lines of the records that have come, all at once. Reading them in turn would miss
   * the cache once for each, as a record's place depends on the one before.
   */
  void readAhead() {
    if (head >= nextReadAhead) {
      long end = Math.min(UnsafeApi.getLongVolatile(null, tailAddress), head + MOST_AHEAD_BYTES);
      for (long line = head; line < end; line += BitUtil.CACHE_LINE_LENGTH) {
        UnsafeApi.getIntVolatile(null, address + (line & mask));
      }
      nextReadAhead = Math.max(end, head + LEAST_AHEAD_BYTES);
    }
  }

  void consume() {
    int type = UnsafeApi.getInt(record + FrameDescriptor.TYPE_OFFSET);
    if (type < FrameDescriptor.WHOLE && (type & FrameDescriptor.IN_OUTBOX) != 0) {
      keepOrReturnChunk();
    }
    advance();
  }

  private void keepOrReturnChunk() {
    int chunk = UnsafeApi.getInt(record + FrameDescriptor.CHUNK_OFFSET);
    int entry = UnsafeApi.getInt(record + FrameDescriptor.CHUNK_ENTRY_OFFSET);
    if (trader != null && !trader.trade(chunk, entry)) {
      RawCopy.spoil(frame.payloadAddress, frame.payloadBytes);
    }
  }

  /** It does not look at the next record: that would miss the cache while a receive waits. */
  private void advance() {
    long next = head + UnsafeApi.getInt(record);
    head = next;
    record = address + (next & mask);
    VarHandle.releaseFence();
    UnsafeApi.putLong(headAddress, next);
    peerBell.ringIf(Bell.WANTS_ROOM);
  }
}
