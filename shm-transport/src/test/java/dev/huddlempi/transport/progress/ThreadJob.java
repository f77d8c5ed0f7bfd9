package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.shm.SharedMemoryFabric;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A job on a real segment whose ranks are endpoints of this JVM. */
public final class ThreadJob implements AutoCloseable {
  static final Receive.Outcome<Envelope> ENVELOPE = Envelope::new;

  private final List<Channel> channels = new ArrayList<>();

  record Envelope(int source, int tag, long bytes, long stamp) {}

  /** The segment is laid out for {@code ranks}, of which the first {@code present} take part. */
  ThreadJob(Path directory, int ranks, int present) throws IOException {
    Files.createFile(directory.resolve(JobSegment.FILE_NAME));
    JobSegment segment = JobSegment.format(directory, new SegmentDescriptor(ranks));
    int[] processes = IntStream.range(0, present).map(segment::processId).toArray();
    for (int rank = 0; rank < present; rank++) {
      Endpoint endpoint = Endpoint.open(SharedMemoryFabric.connect(segment, rank, true));
      channels.add(new Channel(endpoint, 0, processes, rank, () -> "the test's channel"));
    }
  }

  Channel rank(int rank) {
    return channels.get(rank);
  }

  @Override
  public void close() {
    channels.forEach(channel -> channel.endpoint().close());
  }
}
