package dev.huddlempi.transport.segment;

import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.ThreadLocalRandom;

/** A job's mapped segment, and the control words that its launcher and ranks share. */
public final class JobSegment {
  /** The segment's name in the job's directory. */
  public static final String FILE_NAME = "segment";

  /** Job ids leave room for a rank in one positive int. */
  private static final int JOB_IDS = Integer.MAX_VALUE / SegmentDescriptor.MAX_RANKS;

  private static final VarHandle LONGS =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.nativeOrder());

  private final Path directory;
  private final ByteBuffer memory;
  private final SegmentDescriptor descriptor;

  /** The first rank that failed, and the exit status that it asks for the job. */
  public record Failure(int rank, int status) {}

  private JobSegment(Path directory, ByteBuffer memory, SegmentDescriptor descriptor) {
    this.directory = directory;
    this.memory = memory;
    this.descriptor = descriptor;
  }

  /** Turns the empty file {@link #FILE_NAME} in the directory into the segment of a new job. */
  public static JobSegment format(Path directory, SegmentDescriptor descriptor) throws IOException {
    try (FileChannel file = FileChannel.open(directory.resolve(FILE_NAME), READ, WRITE)) {
      ByteBuffer memory = file.map(FileChannel.MapMode.READ_WRITE, 0, descriptor.totalBytes());
      memory
          .order(ByteOrder.nativeOrder())
          .putLong(SegmentDescriptor.MAGIC_OFFSET, SegmentDescriptor.MAGIC)
          .putInt(SegmentDescriptor.VERSION_OFFSET, SegmentDescriptor.VERSION)
          .putInt(SegmentDescriptor.RANKS_OFFSET, descriptor.ranks())
          .putLong(SegmentDescriptor.SIZE_OFFSET, descriptor.totalBytes())
          .putInt(SegmentDescriptor.JOB_ID_OFFSET, ThreadLocalRandom.current().nextInt(1, JOB_IDS))
          .putInt(SegmentDescriptor.CORES_OFFSET, Runtime.getRuntime().availableProcessors());
      return new JobSegment(directory, memory, descriptor);
    }
  }

  /** Maps the segment of a running job. */
  public static JobSegment open(Path directory) throws IOException {
    Path path = directory.resolve(FILE_NAME);
    ByteBuffer memory = SharedFiles.map(path).order(ByteOrder.nativeOrder());
    if (memory.capacity() < SegmentDescriptor.HEADER_BYTES
        || memory.getLong(SegmentDescriptor.MAGIC_OFFSET) != SegmentDescriptor.MAGIC
        || memory.getInt(SegmentDescriptor.VERSION_OFFSET) != SegmentDescriptor.VERSION
        || memory.getLong(SegmentDescriptor.SIZE_OFFSET) != memory.capacity()) {
      throw new IOException(
          path
              + " was not made by this version of Huddle."
              + " Run the program with the launcher of the version that it is linked to.");
    }
    int ranks = memory.getInt(SegmentDescriptor.RANKS_OFFSET);
    return new JobSegment(directory, memory, new SegmentDescriptor(ranks));
  }

  /** The job's private directory. */
  public Path directory() {
    return directory;
  }

  /** The whole mapping, which lasts as long as this buffer is reachable. */
  public ByteBuffer memory() {
    return memory;
  }

  public SegmentDescriptor descriptor() {
    return descriptor;
  }

  /** A number for the rank that no other rank has, in this job or (almost surely) in any other. */
  public int processId(int rank) {
    return memory.getInt(SegmentDescriptor.JOB_ID_OFFSET) * SegmentDescriptor.MAX_RANKS + rank;
  }

  public static int rankOf(int processId) {
    return processId % SegmentDescriptor.MAX_RANKS;
  }

  public static int jobOf(int processId) {
    return processId / SegmentDescriptor.MAX_RANKS;
  }

  /** Before any rank starts: gives this job an id some steps after that of another. */
  public void numberAfter(JobSegment first, int steps) {
    memory.putInt(
        SegmentDescriptor.JOB_ID_OFFSET,
        1 + (jobOf(first.processId(0)) + steps - 1) % (JOB_IDS - 1));
  }

  /** Whether a waiting rank keeps another from running. */
  public boolean ranksOutnumberCores() {
    return descriptor.ranks() > memory.getInt(SegmentDescriptor.CORES_OFFSET);
  }

  public RankState state(int rank) {
    return RankState.values()[(int) read(descriptor.stateOffset(rank))];
  }

  public void setState(int rank, RankState state) {
    write(descriptor.stateOffset(rank), state.ordinal());
  }

  /** Whether the rank's process has ended or is shutting down, so that it receives no more. */
  public boolean isGone(int rank) {
    return read(descriptor.goneOffset(rank)) != 0;
  }

  public void markGone(int rank) {
    write(descriptor.goneOffset(rank), 1);
  }

  /** Records the failure, unless another came first; returns whether this one did. */
  public boolean claimFailure(Failure failure) {
    long word = (failure.rank() + 1L) << Integer.SIZE | Integer.toUnsignedLong(failure.status());
    return LONGS.compareAndSet(memory, SegmentDescriptor.FAILURE_OFFSET, 0L, word);
  }

  public Optional<Failure> failure() {
    long word = read(SegmentDescriptor.FAILURE_OFFSET);
    return word == 0
        ? Optional.empty()
        : Optional.of(new Failure((int) (word >>> Integer.SIZE) - 1, (int) word));
  }

  public void setFillsCores(boolean fills) {
    write(SegmentDescriptor.FILLS_CORES_OFFSET, fills ? 1 : 0);
  }

  /** Whether the job has lately had nearly all the processor time that its ranks could use. */
  public boolean fillsCores() {
    return read(SegmentDescriptor.FILLS_CORES_OFFSET) != 0;
  }

  /** The launcher's latest deadlock query, in an encoding of its own; 0 before the first. */
  public long query() {
    return read(SegmentDescriptor.QUERY_OFFSET);
  }

  public void setQuery(long word) {
    write(SegmentDescriptor.QUERY_OFFSET, word);
  }

  /** Stores the query's number last, so that whoever sees the number also sees the answer. */
  public void setAnswer(int rank, long queryNumber, long answer) {
    write(descriptor.answerOffset(rank), answer);
    write(descriptor.answeredOffset(rank), queryNumber);
  }

  /** Empty unless the query with this number is the last that the rank has answered. */
  public OptionalLong answer(int rank, long queryNumber) {
    return read(descriptor.answeredOffset(rank)) == queryNumber
        ? OptionalLong.of(read(descriptor.answerOffset(rank)))
        : OptionalLong.empty();
  }

  private long read(int offset) {
    return (long) LONGS.getVolatile(memory, offset);
  }

  private void write(int offset, long value) {
    LONGS.setVolatile(memory, offset, value);
  }
}
