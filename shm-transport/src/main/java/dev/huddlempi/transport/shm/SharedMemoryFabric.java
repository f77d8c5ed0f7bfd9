package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.memory.SharedHeap;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.segment.SharedFiles;
import dev.huddlempi.transport.spi.CpuLoad;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Link;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Connects a rank to the other ranks of its job through the job's segment. */
public final class SharedMemoryFabric {
  private SharedMemoryFabric() {}

  private record JobLoad(JobSegment segment, boolean ranksOutnumberCores) implements CpuLoad {
    @Override
    public boolean jobFillsCores() {
      return segment.fillsCores();
    }
  }

  /** Without {@code fastPaths} everything travels as messages, as it would between hosts. */
  public static Fabric connect(JobSegment segment, int rank, boolean fastPaths) {
    SegmentDescriptor descriptor = segment.descriptor();
    ChunkPool chunkPool = new ChunkPool(segment, rank);
    List<Link> links = new ArrayList<>();
    for (int peer = 0; peer < descriptor.ranks(); peer++) {
      links.add(
          new RingLink(chunkPool, segment, rank, peer, RingPair.inSegment(segment, rank, peer)));
    }
    DoorbellWords words = DoorbellWords.of(segment, rank);
    return new Fabric(
        rank,
        links,
        words,
        new SocketDoorbell(words, DoorbellWords.CALLER),
        new SocketDoorbell(words, DoorbellWords.PROGRESS),
        new SharedHeap(rank) {
          @Override
          protected @Nullable Path directoryFor(int bytes) {
            return SharedFiles.hasRoom(segment.directory(), bytes, segment)
                ? segment.directory()
                : null;
          }
        },
        new ForeignRingLinks(segment, rank, chunkPool),
        new JobLoad(segment, segment.ranksOutnumberCores()),
        fastPaths ? SegmentDescriptor.STAGING_BUFFERS_PER_RANK : 0);
  }
}
