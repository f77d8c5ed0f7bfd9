package dev.huddlempi.trace.format;

import dev.huddlempi.agrona.concurrent.UnsafeBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The ring buffer, in the job's directory, that carries one rank's events to the journal's writer.
 * A record holds one encoded event, and its type is the {@link EventKind}'s ordinal plus one.
 */
public final class TraceRing {
  /** The ranks of a traced job have this property: the {@link System#nanoTime} of time 0. */
  public static final String ORIGIN_PROPERTY = "huddle.traceOrigin";

  /** Enough for 100,000 calls a second while the reader sleeps twice. */
  private static final int MAX_BYTES = 1 << 20;

  private static final int MIN_BYTES = 64 << 10;
  private static final int ALL_RINGS_BUDGET = 8 << 20;

  private TraceRing() {}

  private static Path file(Path job, int rank) {
    return job.resolve("trace-" + rank);
  }

  /** Writes the files in full, so that a full disk fails here and does not crash a rank later. */
  public static void createAll(Path job, int ranks) throws IOException {
    int bytes =
        Math.max(MIN_BYTES, Math.min(MAX_BYTES, Integer.highestOneBit(ALL_RINGS_BUDGET / ranks)));
    byte[] zeros = new byte[bytes + RingBufferDescriptor.TRAILER_LENGTH];
    for (int rank = 0; rank < ranks; rank++) {
      Files.write(file(job, rank), zeros);
    }
  }

  public static OneToOneRingBuffer map(Path job, int rank) throws IOException {
    return new OneToOneRingBuffer(new UnsafeBuffer(MappedFiles.map(file(job, rank))));
  }
}
