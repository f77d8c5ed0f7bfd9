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

  /** A stack of free slots. The one freed last is reused first, while it is still in the cache. */
  private final int[] free;

  private int freeCount;

  /** All busy slots lie below this index. MPI_Testsome takes time even for null requests. */
  private int busyLimit;

  SendSlots(int count, int payloadBytes, int sender) {
    this.payloadBytes = payloadBytes;
    this.sender = sender;
    packets =
        NativeMemory.allocate((long) count * (PacketDescriptor.PAYLOAD_OFFSET + payloadBytes));
    requests = NativeMemory.allocate((long) count * NonblockingCalls.REQUEST_BYTES);
    completed = NativeMemory.allocate((long) count * Integer.BYTES);
    free = new int[count];
    for (int slot = count - 1; slot >= 0; slot--) {
      NonblockingCalls.setNullRequest(request(slot));
      free[freeCount++] = slot;
    }
  }

  private long request(int slot) {
    return requests + (long) slot * NonblockingCalls.REQUEST_BYTES;
  }

  boolean isBusy() {
    return freeCount < free.length;
  }

  /** Frees the slots whose packets have left. */
  void reclaim() {
    if (isBusy()) {
      for (int i = NonblockingCalls.testSome(busyLimit, requests, completed) - 1; i >= 0; i--) {
        free[freeCount++] = NativeMemory.getInt(completed + (long) i * Integer.BYTES);
      }
      busyLimit = isBusy() ? busyLimit : 0;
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
    busyLimit = Math.max(busyLimit, slot + 1);
    long packet = packets + (long) slot * (PacketDescriptor.PAYLOAD_OFFSET + payloadBytes);
    PacketDescriptor.write(packet, frame, data, position, bytes, sender);
    NonblockingCalls.startSend(packet, PacketDescriptor.PAYLOAD_OFFSET + bytes, to, request(slot));
    return true;
  }
}
