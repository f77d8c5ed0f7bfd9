package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.nio.ByteBuffer;

/** Where the two rings of a link lie. They stay mapped as long as this is reachable. */
record RingPair(ByteBuffer memory, int outOffset, int inOffset, int bytes) {
  static RingPair inSegment(JobSegment segment, int rank, int peer) {
    SegmentDescriptor descriptor = segment.descriptor();
    return new RingPair(
        segment.memory(),
        descriptor.ringOffset(rank, peer),
        descriptor.ringOffset(peer, rank),
        descriptor.ringBytes());
  }

  long outAddress() {
    return NativeMemory.addressOf(memory) + outOffset;
  }

  long inAddress() {
    return NativeMemory.addressOf(memory) + inOffset;
  }

  @SuppressWarnings("ReferenceEquality") // Equal contents do not make it the same memory.
  boolean liesIn(JobSegment segment) {
    return memory == segment.memory();
  }
}
