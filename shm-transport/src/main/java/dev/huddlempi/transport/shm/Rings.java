package dev.huddlempi.transport.shm;

import dev.huddlempi.agrona.BufferUtil;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.nio.ByteBuffer;

/** Where the two rings of a link lie. They stay mapped as long as this is reachable. */
record Rings(ByteBuffer memory, int outOffset, int inOffset, int bytes) {
  static Rings inSegment(JobSegment segment, int rank, int peer) {
    SegmentDescriptor descriptor = segment.descriptor();
    return new Rings(
        segment.memory(),
        descriptor.ringOffset(rank, peer),
        descriptor.ringOffset(peer, rank),
        descriptor.ringBytes());
  }

  long outAddress() {
    return BufferUtil.address(memory) + outOffset;
  }

  long inAddress() {
    return BufferUtil.address(memory) + inOffset;
  }

  @SuppressWarnings("ReferenceEquality") // Equal contents do not make it the same memory.
  boolean liesIn(JobSegment segment) {
    return memory == segment.memory();
  }
}
