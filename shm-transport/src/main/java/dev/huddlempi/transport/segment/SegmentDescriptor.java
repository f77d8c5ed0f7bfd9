package dev.huddlempi.transport.segment;

/**
 * Where everything lies in the segment of a job with a given number of ranks.
 *
 * <pre>
 * | header | slot per rank | ring per ordered pair | chunks per rank | staging buffers per rank |
 *
 * header  0       8         12      16     24       28      128       256        264
 *         | magic | version | ranks | size | job id | cores | failure | query    | fills cores |
 *
 * slot    0                128     136    144      152        256
 *         | doorbell words | state | gone | answer | answered | chunk table |
 * </pre>
 *
 * The launcher writes the header before any rank starts; {@code failure} goes to the first rank
 * that sets it by compare-and-set. A rank writes its own {@code state}, and it or the launcher sets
 * {@code gone}. The launcher writes {@code fills cores} and {@code query}; a rank stores its {@code
 * answer}, and then the number of the query in {@code answered}. Rings are grouped by receiver.
 * Chunks carry large messages, and pass from rank to rank; {@code chunk table} lists those that a
 * rank holds.
 *
 * <p>Every access to {@code failure} and the words after it, up to {@code answered}, is volatile.
 * {@code DoorbellWords}, {@code FrameDescriptor}, {@code ChunkPool} and {@code StagingBuffer} give
 * the order for their own parts.
 *
 * <p>Each part shrinks as ranks grow, so that up to 64 ranks fit the 64 MB of shared memory that a
 * container has by default.
 */
public final class SegmentDescriptor {
  /** Keeps the segment, whose rings grow with the square of the ranks, within one mapping. */
  public static final int MAX_RANKS = 512;

  /** How many communicators of one rank can run their collectives in shared memory at a time. */
  public static final int STAGING_BUFFERS_PER_RANK = 8;

  /**
   * Keeps words that different ranks write apart. It is one cache line of Apple's Arm processors,
   * and two of x86's, which fetches lines in pairs.
   */
  public static final int PADDING = 128;

  static final long MAGIC = 0x4855_4444_4c45_4d50L;
  static final int VERSION = 2;

  static final int MAGIC_OFFSET = 0;
  static final int VERSION_OFFSET = 8;
  static final int RANKS_OFFSET = 12;
  static final int SIZE_OFFSET = 16;
  static final int JOB_ID_OFFSET = 24;
  static final int CORES_OFFSET = 28;
  static final int FAILURE_OFFSET = PADDING;
  static final int QUERY_OFFSET = 2 * PADDING;
  static final int FILLS_CORES_OFFSET = QUERY_OFFSET + Long.BYTES;
  static final int HEADER_BYTES = 3 * PADDING;

  private static final int KIB = 1024;
  private static final int MIB = 1024 * KIB;
  private static final int PAGE_BYTES = 4 * KIB;
  private static final int SLOT_BYTES = 3 * PADDING;
  private static final int RING_TRAILER_BYTES = 768;
  private static final int ALL_RINGS_BUDGET = 24 * MIB;
  private static final int ALL_CHUNK_POOLS_BUDGET = 16 * MIB;
  private static final int ALL_STAGING_BUDGET = 16 * MIB;

  private final int ranks;
  private final int ringBytes;
  private final int chunkPoolBytes;
  private final int stagingPayloadBytes;

  /** Lays out a job of 1 to {@link #MAX_RANKS} ranks. */
  public SegmentDescriptor(int ranks) {
    if (ranks < 1 || ranks > MAX_RANKS) {
      throw new IllegalArgumentException("a job has 1 to " + MAX_RANKS + " ranks, not " + ranks);
    }
    this.ranks = ranks;
    ringBytes = share(ALL_RINGS_BUDGET, ranks * ranks, 4 * KIB, 128 * KIB) + RING_TRAILER_BYTES;
    chunkPoolBytes = share(ALL_CHUNK_POOLS_BUDGET, ranks, 128 * KIB, MIB);
    stagingPayloadBytes =
        share(ALL_STAGING_BUDGET, ranks * STAGING_BUFFERS_PER_RANK * 2, 8 * KIB, 128 * KIB);
  }

  private static int share(int budget, int takers, int least, int most) {
    return Math.max(least, Math.min(most, Integer.highestOneBit(budget / takers)));
  }

  public int ranks() {
    return ranks;
  }

  /** The size of the whole segment. */
  public int totalBytes() {
    return stagingBufferOffset(ranks, 0);
  }

  public int doorbellOffset(int rank) {
    return HEADER_BYTES + rank * SLOT_BYTES;
  }

  int stateOffset(int rank) {
    return doorbellOffset(rank) + PADDING;
  }

  int goneOffset(int rank) {
    return stateOffset(rank) + Long.BYTES;
  }

  int answerOffset(int rank) {
    return goneOffset(rank) + Long.BYTES;
  }

  int answeredOffset(int rank) {
    return answerOffset(rank) + Long.BYTES;
  }

  /** Says which chunks a rank holds. */
  public int chunkTableOffset(int rank) {
    return stateOffset(rank) + PADDING;
  }

  /** The size of one ring, with its trailer. */
  public int ringBytes() {
    return ringBytes;
  }

  /** The size of a ring to a rank of another job, which may be one of many such jobs. */
  public int foreignRingBytes(SegmentDescriptor other) {
    int both = ranks + other.ranks;
    return share(ALL_RINGS_BUDGET, both * both, 4 * KIB, 32 * KIB) + RING_TRAILER_BYTES;
  }

  public int ringOffset(int sender, int receiver) {
    return doorbellOffset(ranks) + (receiver * ranks + sender) * ringBytes;
  }

  public int chunkBytes() {
    return chunkPoolBytes == MIB ? 64 * KIB : 32 * KIB;
  }

  public int chunksPerRank() {
    return chunkPoolBytes / chunkBytes();
  }

  /** One of the chunks that a rank starts with. */
  public int chunkOffset(int rank, int index) {
    return ((ringOffset(0, ranks) + PAGE_BYTES - 1) & -PAGE_BYTES)
        + rank * chunkPoolBytes
        + index * chunkBytes();
  }

  /** A staging buffer has two halves, each a payload and {@link #PADDING} for control words. */
  public int stagingBufferBytes() {
    return 2 * (stagingPayloadBytes + PADDING);
  }

  public int stagingBufferOffset(int rank, int index) {
    return chunkOffset(ranks, 0) + (rank * STAGING_BUFFERS_PER_RANK + index) * stagingBufferBytes();
  }
}
