package dev.huddlempi.transport.shm;

import dev.huddlempi.agrona.BitUtil;
import dev.huddlempi.agrona.UnsafeApi;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.link.FrameReader;
import dev.huddlempi.transport.memory.RawCopy;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of a ring. It reads Agrona's records where they lie, since a receive has to see
 * a frame before it decides to take it, and Agrona's {@code read} cannot leave one.
 */
final class RingReader implements FrameReader {
  private static final int MOST_AHEAD_BYTES = 64 * BitUtil.CACHE_LINE_LENGTH;

  /** A look at the tail holds up the writer, so it is not taken for every record. */
  private static final int LEAST_AHEAD_BYTES = 8 * BitUtil.CACHE_LINE_LENGTH;

  private final long start;
  private final long mask;
  private final long headAddress;
  private final long tailAddress;
  private final long senderSegment;
  private final DoorbellRinger ringer;
  private final Frame frame = new Frame();

  /** This rank's, if it may trade chunks with the sender. */
  private final @Nullable Outbox trader;

  private long head;
  private long nextReadAhead;

  /** Lets an idle poll be a single load. */
  private long record;

  RingReader(
      long start, int bytes, long senderSegment, DoorbellRinger ringer, @Nullable Outbox trader) {
    this.start = start;
    this.senderSegment = senderSegment;
    this.ringer = ringer;
    this.trader = trader;
    int capacity = bytes - RingBufferDescriptor.TRAILER_LENGTH;
    mask = capacity - 1L;
    headAddress = start + capacity + RingBufferDescriptor.HEAD_POSITION_OFFSET;
    tailAddress = start + capacity + RingBufferDescriptor.TAIL_POSITION_OFFSET;
    record = start;
  }

  @Override
  public boolean hasInput() {
    return UnsafeApi.getIntVolatile(null, record) > 0;
  }

  @Override
  public @Nullable Frame takeWhole(
      long context, int tag, @Nullable Object base, long address, long roomBytes) {
    long at = record;
    // Negative for every other kind of record.
    long bytes =
        UnsafeApi.getInt(null, at + FrameDescriptor.TYPE_OFFSET) - (long) FrameDescriptor.WHOLE;
    int sentTag = UnsafeApi.getInt(null, at + FrameDescriptor.TAG_OFFSET);
    if (bytes < 0
        || bytes > roomBytes
        || UnsafeApi.getLong(null, at + FrameDescriptor.CONTEXT_OFFSET) != context
        || (sentTag != tag && tag != Frame.ANY_TAG)) {
      return null;
    }
    RawCopy.copy(null, at + FrameDescriptor.WHOLE_PAYLOAD_OFFSET, base, address, bytes);
    frame.source = UnsafeApi.getInt(null, at + FrameDescriptor.SOURCE_OFFSET);
    frame.tag = sentTag;
    frame.total = bytes;
    frame.stamp = UnsafeApi.getLong(null, at + FrameDescriptor.STAMP_OFFSET);
    advance();
    return frame;
  }

  @Override
  public @Nullable Frame peek() {
    while (hasInput()) {
      int type = UnsafeApi.getInt(null, record + FrameDescriptor.TYPE_OFFSET);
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
  @Override
  public void readAhead() {
    if (head >= nextReadAhead) {
      long end = Math.min(UnsafeApi.getLongVolatile(null, tailAddress), head + MOST_AHEAD_BYTES);
      for (long line = head; line < end; line += BitUtil.CACHE_LINE_LENGTH) {
        UnsafeApi.getIntVolatile(null, start + (line & mask));
      }
      nextReadAhead = Math.max(end, head + LEAST_AHEAD_BYTES);
    }
  }

  @Override
  public void consume() {
    int type = UnsafeApi.getInt(null, record + FrameDescriptor.TYPE_OFFSET);
    if (type < FrameDescriptor.WHOLE && (type & FrameDescriptor.IN_OUTBOX) != 0) {
      consumeChunk();
    } else {
      advance();
    }
  }

  private void consumeChunk() {
    if (trader != null) {
      trader.trade(
          UnsafeApi.getInt(null, record + FrameDescriptor.CHUNK_OFFSET),
          UnsafeApi.getInt(null, record + FrameDescriptor.CHUNK_ENTRY_OFFSET));
    }
    advance();
    ringer.signalRoom();
  }

  /** It does not look at the next record: that would miss the cache while a receive waits. */
  private void advance() {
    long last = head;
    long next = last + UnsafeApi.getInt(null, record);
    head = next;
    record = start + (next & mask);
    VarHandle.releaseFence();
    UnsafeApi.putLong(null, headAddress, next);
    // A record is at most an eighth of the ring, so a writer lacks room only if far more than a
    // quarter is unread. Telling it at each quarter spares the other records a fence.
    if ((last ^ next) > mask >>> 2) {
      ringer.signalRoom();
    }
  }
}
