package dev.huddlempi.transport.shm;

import static dev.huddlempi.agrona.BitUtil.CACHE_LINE_LENGTH;

import dev.huddlempi.agrona.concurrent.UnsafeBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.RecordDescriptor;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameWriter;
import dev.huddlempi.transport.unsafe.NativeMemory;
import dev.huddlempi.transport.unsafe.RawCopy;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * The sending end of a ring. Agrona claims the room for a record, except for a whole message that
 * fits the cache lines which this writer has cleared in advance. So a short message runs little
 * code.
 */
final class RingWriter implements FrameWriter {
  private static final int AHEAD_BYTES = 1024;

  /**
   * The part of a payload that goes in one chunk, so that the receiver can start copying early. A
   * message of {@link #LONG_BYTES} or more fills whole chunks instead.
   */
  private static final int PART_BYTES = 32 * 1024;

  private static final int LONG_BYTES = 16 * PART_BYTES;
  private static final long NO_ROOM = 0;

  /** Keeps the ring mapped: the chunk pool may call {@link #hasRead} after the link has gone. */
  @SuppressWarnings({"UnusedVariable", "FieldCanBeLocal"})
  private final RingPair rings;

  private final OneToOneRingBuffer ring;
  private final long start;
  private final long mask;
  private final int largestPayload;
  private final long tailAddress;
  private final long headCacheAddress;
  private final ChunkPool chunkPool;
  private final DoorbellRinger ringer;
  private long knownReadPosition;
  private long lastChunkPosition;

  /** The cache lines from the tail to the one at this position are free, and have been cleared. */
  private long clearedPosition;

  RingWriter(RingPair rings, ChunkPool chunkPool, DoorbellRinger ringer) {
    this.rings = rings;
    start = rings.outAddress();
    this.chunkPool = chunkPool;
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
    if (bytes > largestPayload) {
      return false;
    }
    int type = FrameDescriptor.WHOLE + (int) bytes;
    int length =
        (FrameDescriptor.WHOLE_PAYLOAD_OFFSET + (int) bytes + CACHE_LINE_LENGTH - 1)
            & -CACHE_LINE_LENGTH;
    long tail = NativeMemory.getLong(tailAddress);
    long record = start + (tail & mask);
    if (tail + length <= clearedPosition && (tail & mask) + length <= mask + 1) {
      NativeMemory.putLong(tailAddress, tail + length);
    } else {
      record = claim(type, length);
    }
    if (record == NO_ROOM) {
      return false;
    }
    FrameDescriptor.writeEnvelope(record, context, source, tag, stamp);
    RawCopy.copy(base, address, null, record + FrameDescriptor.WHOLE_PAYLOAD_OFFSET, bytes);
    NativeMemory.putInt(record + FrameDescriptor.TYPE_OFFSET, type);
    VarHandle.releaseFence();
    NativeMemory.putInt(record, length);
    ringer.signalFrame();
    if (clearedPosition - tail < 2L * length + AHEAD_BYTES / 2) {
      clearLinesAhead(length + AHEAD_BYTES);
    }
    return true;
  }

  /**
   * Clears the cache lines that the next frames will fill. The peer's cache still holds them from
   * the last lap. This way they all move to this core at once, while no message is waiting for
   * them.
   */
  private void clearLinesAhead(int bytes) {
    long tail = NativeMemory.getLong(tailAddress);
    long last = tail + bytes;
    if (last > clearedPosition && hasRead(last + CACHE_LINE_LENGTH - (mask + 1))) {
      for (long line = Math.max(tail, clearedPosition); line < last; ) {
        line += CACHE_LINE_LENGTH;
        NativeMemory.putLong(start + (line & mask), 0);
      }
      clearedPosition = last;
      // Agrona's arithmetic needs its copy of the head to stay within a lap of the tail.
      NativeMemory.putLong(headCacheAddress, knownReadPosition);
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
    int entry = chunkPool.findFree();
    if (entry == ChunkPool.NONE) {
      // This link waits only for chunks that its own peer holds. Another peer may compute for long
      // before it reads, so then the payload goes through the ring.
      return hasRead(lastChunkPosition) ? sendInRing(frame, data, position, largestPayload) : FULL;
    }
    long record = claim(frame.kind | FrameDescriptor.IN_CHUNK, CACHE_LINE_LENGTH);
    if (record == NO_ROOM) {
      return FULL;
    }
    int bytes =
        (int) Math.min(length, data.bytes() < LONG_BYTES ? PART_BYTES : chunkPool.chunkBytes());
    int chunk = chunkPool.chunkOf(entry);
    data.copyTo(position, chunkPool.addressOf(chunk), bytes);
    FrameDescriptor.write(record, frame, bytes);
    NativeMemory.putInt(record + FrameDescriptor.CHUNK_OFFSET, chunk);
    NativeMemory.putInt(record + FrameDescriptor.CHUNK_ENTRY_OFFSET, chunkPool.offsetOf(entry));
    lastChunkPosition = ring.producerPosition();
    chunkPool.lend(entry, this, lastChunkPosition);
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
