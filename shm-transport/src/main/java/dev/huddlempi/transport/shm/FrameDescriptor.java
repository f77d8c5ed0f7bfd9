package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.link.Frame;
import org.agrona.BitUtil;
import org.agrona.UnsafeApi;
import org.agrona.concurrent.ringbuffer.RecordDescriptor;
import org.agrona.concurrent.ringbuffer.RingBuffer;

/**
 * A frame as a ring record, after the ring's own 8-byte header, whose type is the frame's kind.
 *
 * <pre>
 *  0         8       16      24       28    32   36      40
 *  | context | stamp | total | source | tag | id | bytes | payload ... |
 * </pre>
 *
 * If the type has the bit {@link #IN_OUTBOX}, the record holds the payload's offset in the sender's
 * outbox in place of the payload. Records fill whole cache lines, so a message of up to 16 bytes is
 * one line, and no line is shared by two records.
 */
final class FrameDescriptor {
  static final int IN_OUTBOX = 1 << 8;
  static final int PAYLOAD_OFFSET = 40;

  private static final int STAMP_OFFSET = 8;
  private static final int TOTAL_OFFSET = 16;
  private static final int SOURCE_OFFSET = 24;
  private static final int TAG_OFFSET = 28;
  private static final int ID_OFFSET = 32;
  private static final int BYTES_OFFSET = 36;
  private static final int OVERHEAD = RecordDescriptor.HEADER_LENGTH + PAYLOAD_OFFSET;

  private FrameDescriptor() {}

  /** The length to claim from the ring for a payload. */
  static int claimLength(int payloadBytes) {
    return BitUtil.align(OVERHEAD + payloadBytes, BitUtil.CACHE_LINE_LENGTH)
        - RecordDescriptor.HEADER_LENGTH;
  }

  /** The largest payload that a ring takes in one record. */
  static int largestPayload(RingBuffer ring) {
    return ring.maxMsgLength() - OVERHEAD;
  }

  static void write(long address, Frame frame, int payloadBytes) {
    UnsafeApi.putLong(address, frame.context);
    UnsafeApi.putLong(address + STAMP_OFFSET, frame.stamp);
    UnsafeApi.putLong(address + TOTAL_OFFSET, frame.total);
    UnsafeApi.putInt(address + SOURCE_OFFSET, frame.source);
    UnsafeApi.putInt(address + TAG_OFFSET, frame.tag);
    UnsafeApi.putInt(address + ID_OFFSET, frame.id);
    UnsafeApi.putInt(address + BYTES_OFFSET, payloadBytes);
  }

  static void read(long address, int type, long outboxAddress, Frame frame) {
    frame.kind = type & ~IN_OUTBOX;
    frame.context = UnsafeApi.getLong(address);
    frame.stamp = UnsafeApi.getLong(address + STAMP_OFFSET);
    frame.total = UnsafeApi.getLong(address + TOTAL_OFFSET);
    frame.source = UnsafeApi.getInt(address + SOURCE_OFFSET);
    frame.tag = UnsafeApi.getInt(address + TAG_OFFSET);
    frame.id = UnsafeApi.getInt(address + ID_OFFSET);
    frame.payloadBytes = UnsafeApi.getInt(address + BYTES_OFFSET);
    frame.payloadAddress =
        (type & IN_OUTBOX) == 0
            ? address + PAYLOAD_OFFSET
            : outboxAddress + UnsafeApi.getInt(address + PAYLOAD_OFFSET);
  }
}
