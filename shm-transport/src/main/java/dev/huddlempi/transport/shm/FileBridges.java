package dev.huddlempi.transport.shm;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.link.Bridges;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.segment.JobSegment;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Links to other jobs. Each maps the peer's segment, for its doorbells and outbox, and a file of
 * the pair's own in the directory of the higher process id:
 *
 * <pre>
 * | ring from the lower id | ring from the higher id |
 * </pre>
 *
 * Zeros are two empty rings, so whichever end comes first makes the file.
 */
final class FileBridges implements Bridges {
  private final JobSegment segment;
  private final int rank;
  private final Outbox outbox;
  private final Map<String, JobSegment> jobs = new HashMap<>();

  FileBridges(JobSegment segment, int rank, Outbox outbox) {
    this.segment = segment;
    this.rank = rank;
    this.outbox = outbox;
  }

  @Override
  public Link open(int processId, String address) throws IOException {
    JobSegment theirs = jobs.get(address);
    if (theirs == null) {
      theirs = JobSegment.open(Path.of(address));
      jobs.put(address, theirs);
    }
    int bytes = segment.descriptor().bridgeRingBytes(theirs.descriptor());
    Path file = file(processId, address);
    if (!Files.exists(file)) {
      create(file, 2 * bytes);
    }
    int out = segment.processId(rank) < processId ? 0 : bytes;
    Rings rings = new Rings(SharedFiles.map(file), out, bytes - out, bytes);
    return new RingLink(
        outbox, theirs, DoorbellRinger.VISITOR, JobSegment.rankOf(processId), rings);
  }

  private Path file(int processId, String address) {
    int own = segment.processId(rank);
    return (own > processId ? segment.directory() : Path.of(address))
        .resolve("bridge-" + Math.min(own, processId) + "-" + Math.max(own, processId));
  }

  /** The file gets its name only once it is filled, or zeros could land on the peer's frames. */
  private void create(Path file, int bytes) throws IOException {
    Path draft = Path.of(file + "." + segment.processId(rank));
    if (!SharedFiles.hasRoom(
        requireNonNull(file.getParent()), bytes, segment.descriptor().totalBytes())) {
      throw new IOException("there is no room for " + file);
    }
    try {
      SharedFiles.createZeroed(draft, bytes);
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException peerWasFirst) {
      // Its file serves as well.
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public boolean closeIfEnded(Link link) {
    if (Files.exists(Path.of(link.address())) || link.reader().hasInput()) {
      return false;
    }
    ((RingLink) link).hangUp();
    jobs.remove(link.address());
    file(link.processId(), link.address()).toFile().delete();
    return true;
  }
}
