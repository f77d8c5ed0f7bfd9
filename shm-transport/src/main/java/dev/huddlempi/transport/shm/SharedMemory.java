package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.link.Fabric;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.link.Load;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import java.util.ArrayList;
import java.util.List;

/** Connects a rank to the other ranks of its job through the job's segment. */
public final class SharedMemory {
  private SharedMemory() {}

  private record JobLoad(JobSegment segment, boolean ranksOutnumberCores) implements Load {
    @Override
    public boolean jobFillsCores() {
      return segment.fillsCores();
    }
  }

  /** Without {@code fastPaths} everything travels as messages, as it would between hosts. */
  public static Fabric connect(JobSegment segment, int rank, boolean fastPaths) {
    SegmentDescriptor descriptor = segment.descriptor();
    Outbox outbox = new Outbox(segment, rank);
    List<Link> links = new ArrayList<>();
    for (int peer = 0; peer < descriptor.ranks(); peer++) {
      links.add(new RingLink(outbox, segment, rank, peer, Rings.inSegment(segment, rank, peer)));
    }
    DoorbellWords words = DoorbellWords.of(segment, rank);
    return new Fabric(
        rank,
        links,
        words,
        new SocketDoorbell(words, DoorbellWords.CALLER),
        new SocketDoorbell(words, DoorbellWords.PROGRESS),
        new SlabHeap(segment.directory(), rank, descriptor.totalBytes()),
        new FileBridges(segment, rank, outbox),
        new JobLoad(segment, segment.ranksOutnumberCores()),
        fastPaths ? SegmentDescriptor.BOARD_ENTRIES_PER_RANK : 0);
  }
}
