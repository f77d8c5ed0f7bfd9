package dev.huddlempi.transport.shm;

import dev.huddlempi.agrona.BitUtil;
import dev.huddlempi.agrona.concurrent.ringbuffer.RecordDescriptor;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.unsafe.NativeMemory;

/**
 * A frame as a ring record. The first two words are the ring's own header.
 *
 * <pre>
 *        0        4      8         16      24    28       32      40   44      48
 * whole  | length | type | context | stamp | tag | source | payload ...
 * other  | length | type | context | stamp | tag | source | total | id | bytes | payload ...
 * </pre>
 *
 * The writer stores {@code length} last, with release order. The type of a whole message is {@link
 * #WHOLE} plus its size, and that of any other frame is its kind. With the bit {@link #IN_CHUNK},
 * two offsets in the sender's segment take the payload's place: the chunk's, and its {@link
 * ChunkPool} entry's. Records fill whole lines of 64 bytes, so a processor with such lines never
 * shares one between two records.
 *
 * <p>The reader loads {@code length} as a volatile before any other word. It is 0 until the record
 * is complete, because the writer zeroes it before it publishes the record in front. The reader
 * alone stores the ring's head, with release order, when it has finished with a record. The writer
 * loads the head as a volatile before it reuses the room. The tail is the writer's own.
 */
final class FrameDescriptor {
  static final int IN_CHUNK = 1 << 8;
  static final int WHOLE = 1 << 30;

  static final int TYPE_OFFSET = 4;
  static final int CONTEXT_OFFSET = RecordDescriptor.HEADER_LENGTH;
  static final int STAMP_OFFSET = 16;
  static final int TAG_OFFSET = 24;
  static final int SOURCE_OFFSET = 28;
  static final int WHOLE_PAYLOAD_OFFSET = 32;
  static final int PAYLOAD_OFFSET = 48;
  static final int CHUNK_OFFSET = PAYLOAD_OFFSET;
  static final int CHUNK_ENTRY_OFFSET = CHUNK_OFFSET + Integer.BYTES;

  private static final int TOTAL_OFFSET = 32;
  private static final int ID_OFFSET = 40;
  private static final int BYTES_OFFSET = 44;

  private FrameDescriptor() {}

  /** The length to claim from the ring for a record that ends at an offset. */
  static int claimLength(int end) {
    return BitUtil.align(end, BitUtil.CACHE_LINE_LENGTH) - RecordDescriptor.HEADER_LENGTH;
  }

  static void writeEnvelope(long record, long context, int source, int tag, long stamp) {
    NativeMemory.putLong(record + CONTEXT_OFFSET, context);
    NativeMemory.putLong(record + STAMP_OFFSET, stamp);
    NativeMemory.putInt(record + TAG_OFFSET, tag);
    NativeMemory.putInt(record + SOURCE_OFFSET, source);
  }

  static void write(long record, Frame frame, int payloadBytes) {
    writeEnvelope(record, frame.context, frame.source, frame.tag, frame.stamp);
    NativeMemory.putLong(record + TOTAL_OFFSET, frame.total);
    NativeMemory.putInt(record + ID_OFFSET, frame.id);
    NativeMemory.putInt(record + BYTES_OFFSET, payloadBytes);
  }

  static void read(long record, int type, long senderSegment, Frame frame) {
    frame.context = NativeMemory.getLong(record + CONTEXT_OFFSET);
    frame.stamp = NativeMemory.getLong(record + STAMP_OFFSET);
    frame.tag = NativeMemory.getInt(record + TAG_OFFSET);
    frame.source = NativeMemory.getInt(record + SOURCE_OFFSET);
    if (type >= WHOLE) {
      frame.kind = Frame.EAGER;
      frame.total = (long) type - WHOLE;
      frame.payloadBytes = type - WHOLE;
      frame.payloadAddress = record + WHOLE_PAYLOAD_OFFSET;
      return;
    }
    frame.kind = type & ~IN_CHUNK;
    frame.total = NativeMemory.getLong(record + TOTAL_OFFSET);
    frame.id = NativeMemory.getInt(record + ID_OFFSET);
    frame.payloadBytes = NativeMemory.getInt(record + BYTES_OFFSET);
    frame.payloadAddress =
        (type & IN_CHUNK) == 0
            ? record + PAYLOAD_OFFSET
            : senderSegment + NativeMemory.getInt(record + CHUNK_OFFSET);
  }
}
