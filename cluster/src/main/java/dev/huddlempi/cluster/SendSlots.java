package dev.huddlempi.cluster;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.unsafe.NativeMemory;

/** Native buffers of one size, in which packets stay until the native MPI has sent them. */
final class SendSlots {
  final int payloadBytes;

  private final int sender;
  private final long packets;
  private final long requests;
  private final long completed;

  /** The one that came free last is on top, and still in the cache. */
  private final int[] free;

  private int freeCount;

  /** No busy slot is at or past this one. A test takes time even for the idle requests. */
  private int reach;

  SendSlots(int count, int payloadBytes, int sender) {
    this.payloadBytes = payloadBytes;
    this.sender = sender;
    packets = Wire.allocate((long) count * (PacketDescriptor.PAYLOAD_OFFSET + payloadBytes));
    requests = Wire.allocate((long) count * Wire.REQUEST_BYTES);
    completed = Wire.allocate((long) count * Integer.BYTES);
    free = new int[count];
    for (int slot = count - 1; slot >= 0; slot--) {
      Wire.clear(request(slot));
      free[freeCount++] = slot;
    }
  }

  private long request(int slot) {
    return requests + (long) slot * Wire.REQUEST_BYTES;
  }

  boolean isBusy() {
    return freeCount < free.length;
  }

  /** Frees the slots whose packets have left. */
  void reclaim() {
    if (isBusy()) {
      for (int i = Wire.testSome(reach, requests, completed) - 1; i >= 0; i--) {
        free[freeCount++] = NativeMemory.getInt(completed + (long) i * Integer.BYTES);
      }
      reach = isBusy() ? reach : 0;
    }
  }

  /** Returns false if no slot is free. */
  boolean send(int to, Frame frame, Region data, long position, int bytes) {
    if (freeCount == 0) {
      reclaim();
      if (freeCount == 0) {
        return false;
      }
    }
    int slot = free[--freeCount];
    reach = Math.max(reach, slot + 1);
    long packet = packets + (long) slot * (PacketDescriptor.PAYLOAD_OFFSET + payloadBytes);
    PacketDescriptor.write(packet, frame, data, position, bytes, sender);
    Wire.startSend(packet, PacketDescriptor.PAYLOAD_OFFSET + bytes, to, request(slot));
    return true;
  }
}
