package dev.huddlempi.transport.shm;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.SharedFiles;
import dev.huddlempi.transport.spi.ForeignLinks;
import dev.huddlempi.transport.spi.Link;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * Links to other jobs. Each maps the peer's segment, for its doorbells and chunks, and a file of
 * the pair's own in the directory of the higher process id:
 *
 * <pre>
 * | ring from the lower id | ring from the higher id |
 * </pre>
 *
 * Zeros are two empty rings, so whichever end comes first makes the file.
 */
final class ForeignRingLinks implements ForeignLinks {
  private final JobSegment segment;
  private final int rank;
  private final ChunkPool chunkPool;
  private final Map<String, JobSegment> jobs = new HashMap<>();

  ForeignRingLinks(JobSegment segment, int rank, ChunkPool chunkPool) {
    this.segment = segment;
    this.rank = rank;
    this.chunkPool = chunkPool;
  }

  @Override
  public Link open(int processId, String address) throws IOException {
    JobSegment theirs = jobs.get(address);
    if (theirs == null) {
      theirs = JobSegment.open(Path.of(address));
      jobs.put(address, theirs);
    }
    int bytes = segment.descriptor().foreignRingBytes(theirs.descriptor());
    Path file = file(processId, address);
    if (!Files.exists(file)) {
      create(file, 2 * bytes);
    }
    int out = segment.processId(rank) < processId ? 0 : bytes;
    RingPair rings = new RingPair(SharedFiles.map(file), out, bytes - out, bytes);
    return new RingLink(
        chunkPool, theirs, DoorbellRinger.FOREIGN, JobSegment.rankOf(processId), rings);
  }

  private Path file(int processId, String address) {
    int own = segment.processId(rank);
    return (own > processId ? segment.directory() : Path.of(address))
        .resolve("bridge-" + Math.min(own, processId) + "-" + Math.max(own, processId));
  }

  /** Fills the file under another name first, so its zeros cannot overwrite the peer's frames. */
  private void create(Path file, int bytes) throws IOException {
    Path draft = Path.of(file + "." + segment.processId(rank));
    if (!SharedFiles.hasRoom(requireNonNull(file.getParent()), bytes, segment)) {
      throw new IOException("there is no room for " + file);
    }
    try {
      SharedFiles.createZeroed(draft, bytes);
      Files.createLink(file, draft);
    } catch (FileAlreadyExistsException peerWasFirst) {
      // The peer has created the file first, so this rank uses that one.
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  @Override
  public boolean closeIfEnded(Link link) {
    if (Files.exists(Path.of(link.address())) || link.reader().hasInput()) {
      return false;
    }
    ((RingLink) link).close();
    jobs.remove(link.address());
    file(link.processId(), link.address()).toFile().delete();
    return true;
  }
}
