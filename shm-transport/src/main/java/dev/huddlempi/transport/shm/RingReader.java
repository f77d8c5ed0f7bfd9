package dev.huddlempi.transport.shm;

import dev.huddlempi.agrona.concurrent.ringbuffer.RingBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameReader;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of a ring. It reads Agrona's records where they lie, since a receive has to see
 * a frame before it decides to take it, and Agrona's {@code read} cannot leave one.
 */
final class RingReader implements FrameReader {
  private final long start;
  private final long mask;
  private final long headAddress;
  private final long senderSegment;
  private final DoorbellRinger ringer;
  private final Frame frame = new Frame();

  /** This rank's chunks, or null if it may not trade them with the sender. */
  private final @Nullable ChunkPool ownChunks;

  private long head;

  /** The address of the next record, so that a poll is a single load. */
  private long record;

  RingReader(
      RingPair rings, long senderSegment, DoorbellRinger ringer, @Nullable ChunkPool ownChunks) {
    start = rings.inAddress();
    this.senderSegment = senderSegment;
    this.ringer = ringer;
    this.ownChunks = ownChunks;
    int capacity = rings.bytes() - RingBufferDescriptor.TRAILER_LENGTH;
    mask = capacity - 1L;
    headAddress = start + capacity + RingBufferDescriptor.HEAD_POSITION_OFFSET;
    record = start;
  }

  @Override
  public boolean hasInput() {
    return NativeMemory.getIntVolatile(record) > 0;
  }

  @Override
  public @Nullable Frame peek() {
    while (hasInput()) {
      int type = NativeMemory.getInt(record + FrameDescriptor.TYPE_OFFSET);
      if (type != RingBuffer.PADDING_MSG_TYPE_ID) {
        FrameDescriptor.read(record, type, senderSegment, frame);
        return frame;
      }
      advance();
    }
    return null;
  }

  @Override
  public void consume() {
    int type = NativeMemory.getInt(record + FrameDescriptor.TYPE_OFFSET);
    if (type < FrameDescriptor.WHOLE && (type & FrameDescriptor.IN_CHUNK) != 0) {
      consumeChunk();
    } else {
      advance();
    }
  }

  private void consumeChunk() {
    if (ownChunks != null) {
      ownChunks.trade(
          NativeMemory.getInt(record + FrameDescriptor.CHUNK_OFFSET),
          NativeMemory.getInt(record + FrameDescriptor.CHUNK_ENTRY_OFFSET));
    }
    advance();
    ringer.signalRoom();
  }

  /**
   * Moves past the current record. It does not read the next one, since that would miss the cache
   * while a receive is waiting to return.
   */
  private void advance() {
    long last = head;
    long next = last + NativeMemory.getInt(record);
    head = next;
    record = start + (next & mask);
    VarHandle.releaseFence();
    NativeMemory.putLong(headAddress, next);
    // A record is at most an eighth of the ring, so a writer lacks room only if far more than a
    // quarter is unread. The reader therefore signals once per quarter, which saves a fence per
    // record.
    if ((last ^ next) > mask >>> 2) {
      ringer.signalRoom();
    }
  }
}
