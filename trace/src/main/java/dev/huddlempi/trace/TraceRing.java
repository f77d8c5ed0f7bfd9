package dev.huddlempi.trace;

import dev.huddlempi.agrona.concurrent.UnsafeBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.OneToOneRingBuffer;
import dev.huddlempi.agrona.concurrent.ringbuffer.RingBufferDescriptor;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/**
 * The ring in the job's directory that carries one rank's events to the journal. A record's type is
 * its {@link Kind}'s ordinal plus one. It holds the event as {@link EventBytes}.
 */
public final class TraceRing {
  /** Holds the events of two pauses of the reader, at a hundred thousand calls a second. */
  private static final int MOST_BYTES = 1 << 20;

  private static final int LEAST_BYTES = 64 << 10;
  private static final int ALL_RINGS_BUDGET = 8 << 20;

  private TraceRing() {}

  private static RandomAccessFile file(Path job, int rank) throws IOException {
    return new RandomAccessFile(job.resolve("trace-" + rank).toFile(), "rw");
  }

  /** Fills the files, so that a lack of room shows here and not as a crash later. */
  public static void createAll(Path job, int ranks) throws IOException {
    int bytes =
        Math.max(
            LEAST_BYTES, Math.min(MOST_BYTES, Integer.highestOneBit(ALL_RINGS_BUDGET / ranks)));
    byte[] zeros = new byte[bytes + RingBufferDescriptor.TRAILER_LENGTH];
    for (int rank = 0; rank < ranks; rank++) {
      try (RandomAccessFile file = file(job, rank)) {
        file.write(zeros);
      }
    }
  }

  public static OneToOneRingBuffer map(Path job, int rank) throws IOException {
    boolean interrupted = Thread.interrupted();
    try (RandomAccessFile file = file(job, rank)) {
      return new OneToOneRingBuffer(
          new UnsafeBuffer(
              file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length())));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
