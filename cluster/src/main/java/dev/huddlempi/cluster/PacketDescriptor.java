package dev.huddlempi.cluster;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.unsafe.NativeMemory;

/**
 * A frame as one native message of bytes, in the byte order that all hosts share.
 *
 * <pre>
 *  0      4    8        12    16        24      32      40      44       48
 *  | kind | id | source | tag | context | stamp | total | bytes | sender | payload ...
 * </pre>
 *
 * {@code sender} is a rank of the job. With it the receiver needs no MPI_Status, whose layout is
 * each library's own.
 */
final class PacketDescriptor {
  static final int PAYLOAD_OFFSET = 48;

  /** The kind of the last packet that a rank sends to each peer. */
  static final int GOODBYE = -1;

  private static final int ID_OFFSET = 4;
  private static final int SOURCE_OFFSET = 8;
  private static final int TAG_OFFSET = 12;
  private static final int CONTEXT_OFFSET = 16;
  private static final int STAMP_OFFSET = 24;
  private static final int TOTAL_OFFSET = 32;
  private static final int BYTES_OFFSET = 40;
  private static final int SENDER_OFFSET = 44;

  private PacketDescriptor() {}

  static void write(
      long packet, Frame frame, Region data, long position, int payloadBytes, int sender) {
    data.copyTo(position, packet + PAYLOAD_OFFSET, payloadBytes);
    NativeMemory.putInt(packet, frame.kind);
    NativeMemory.putInt(packet + ID_OFFSET, frame.id);
    NativeMemory.putInt(packet + SOURCE_OFFSET, frame.source);
    NativeMemory.putInt(packet + TAG_OFFSET, frame.tag);
    NativeMemory.putLong(packet + CONTEXT_OFFSET, frame.context);
    NativeMemory.putLong(packet + STAMP_OFFSET, frame.stamp);
    NativeMemory.putLong(packet + TOTAL_OFFSET, frame.total);
    NativeMemory.putInt(packet + BYTES_OFFSET, payloadBytes);
    NativeMemory.putInt(packet + SENDER_OFFSET, sender);
  }

  static void read(long packet, Frame frame) {
    frame.kind = NativeMemory.getInt(packet);
    frame.id = NativeMemory.getInt(packet + ID_OFFSET);
    frame.source = NativeMemory.getInt(packet + SOURCE_OFFSET);
    frame.tag = NativeMemory.getInt(packet + TAG_OFFSET);
    frame.context = NativeMemory.getLong(packet + CONTEXT_OFFSET);
    frame.stamp = NativeMemory.getLong(packet + STAMP_OFFSET);
    frame.total = NativeMemory.getLong(packet + TOTAL_OFFSET);
    frame.payloadBytes =
        frame.kind == Frame.ZERO_COPY
            ? (int) frame.total
            : NativeMemory.getInt(packet + BYTES_OFFSET);
    frame.payloadAddress = packet + PAYLOAD_OFFSET;
  }

  static int sender(long packet) {
    return NativeMemory.getInt(packet + SENDER_OFFSET);
  }
}
