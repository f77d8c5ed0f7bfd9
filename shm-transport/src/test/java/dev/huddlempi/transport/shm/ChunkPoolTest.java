package dev.huddlempi.transport.shm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.spi.Frame;
import java.io.IOException;
import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChunkPoolTest {
  /** The chunkPool reads the ring's head when it next wants the chunk. */
  @Test
  void aLentChunkKeepsTheRingOfADroppedLinkMapped(@TempDir Path directory) throws IOException {
    Files.createFile(directory.resolve(JobSegment.FILE_NAME));
    JobSegment segment = JobSegment.format(directory, new SegmentDescriptor(1));
    ChunkPool chunkPool = new ChunkPool(segment, 0);
    WeakReference<ByteBuffer> bridge = sendAChunk(segment, chunkPool);
    System.gc();
    assertThat(bridge.refersTo(null)).isFalse();
    Reference.reachabilityFence(chunkPool);
  }

  private static WeakReference<ByteBuffer> sendAChunk(JobSegment segment, ChunkPool chunkPool) {
    int bytes = segment.descriptor().ringBytes();
    ByteBuffer bridge = ByteBuffer.allocateDirect(2 * bytes);
    Frame frame = new Frame();
    frame.kind = Frame.DATA;
    new RingLink(chunkPool, segment, 0, 0, new RingPair(bridge, 0, bytes, bytes))
        .writer()
        .send(frame, Regions.of(new byte[30_000]), 0, 30_000);
    return new WeakReference<>(bridge);
  }
}
