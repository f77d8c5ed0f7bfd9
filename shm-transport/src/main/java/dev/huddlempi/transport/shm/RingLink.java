package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.memory.SharedHeap;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.spi.FrameReader;
import dev.huddlempi.transport.spi.FrameWriter;
import dev.huddlempi.transport.spi.Link;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A link made of two rings, to a rank of this job or of another. */
final class RingLink implements Link {
  /** The segment of the peer's job. */
  private final JobSegment segment;

  private final int peer;
  private final RingPair rings;
  private final DoorbellRinger ringer;
  private final RingWriter writer;
  private final RingReader reader;
  private final Map<Integer, WeakReference<ByteBuffer>> slabs = new HashMap<>();

  /** {@code sender} is this rank, or {@link DoorbellRinger#FOREIGN}. */
  RingLink(ChunkPool chunkPool, JobSegment segment, int sender, int peer, RingPair rings) {
    this.segment = segment;
    this.peer = peer;
    this.rings = rings;
    ringer = new DoorbellRinger(DoorbellWords.of(segment, peer), sender);
    writer = new RingWriter(rings, chunkPool, ringer);
    boolean trades = rings.liesIn(segment) && rings.inOffset() != rings.outOffset();
    long senderSegment = NativeMemory.addressOf(segment.memory());
    reader = new RingReader(rings, senderSegment, ringer, trades ? chunkPool : null);
  }

  void close() {
    ringer.close();
  }

  @Override
  public String address() {
    return segment.directory().toString();
  }

  @Override
  public int processId() {
    return segment.processId(peer);
  }

  @Override
  public FrameWriter writer() {
    return writer;
  }

  @Override
  public FrameReader reader() {
    return reader;
  }

  @Override
  public void wakeIfBlocked() {
    ringer.signalCaller();
  }

  @Override
  public void wakeProgressThread() {
    ringer.ringProgress();
  }

  @Override
  public boolean isGone() {
    return segment.isGone(peer);
  }

  @Override
  public @Nullable Region stagingBuffer(int index) {
    if (!rings.liesIn(segment)) {
      return null;
    }
    SegmentDescriptor descriptor = segment.descriptor();
    return Regions.mapped(
        segment.memory(),
        descriptor.stagingBufferOffset(peer, index),
        descriptor.stagingBufferBytes());
  }

  @Override
  public synchronized ByteBuffer mapSlab(int slab) throws IOException {
    slabs.values().removeIf(known -> known.refersTo(null));
    WeakReference<ByteBuffer> known = slabs.get(slab);
    ByteBuffer mapping = known == null ? null : known.get();
    if (mapping == null) {
      mapping = SharedHeap.map(segment.directory(), peer, slab);
      slabs.put(slab, new WeakReference<>(mapping));
    }
    return mapping;
  }
}
