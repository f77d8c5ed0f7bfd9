package dev.huddlempi.transport.spi;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.nio.ByteBuffer;

/**
 * One rank's entry on a board: two halves, used in turn by odd and even rounds.
 *
 * <pre>
 *  0       8           16         24        32            half - 4
 *  | round | signature | sequence | verdict | payload ... | arrivals |
 * </pre>
 *
 * The owner stores {@code round} last, as a volatile: whoever sees it sees the signature, sequence
 * and payload. Rounds only ever grow, also when the entry passes to another board.
 *
 * <p>A large board uses the other two words of its first entry. Each member adds itself to {@code
 * arrivals} atomically. The last one resets that, and stores the {@code verdict} as a volatile:
 * twice the round, plus 1 if the members disagree.
 */
public final class StagingBuffer {
  private static final int SIGNATURE_OFFSET = 8;
  private static final int SEQUENCE_OFFSET = 16;
  private static final int VERDICT_OFFSET = 24;
  private static final int PAYLOAD_OFFSET = 32;

  private final long address;
  private final int halfBytes;
  private final int payloadBytes;
  private final Region memory;

  /** Views the entry that starts at an offset of a mapping. */
  public StagingBuffer(ByteBuffer mapping, int offset, int halfBytes, int payloadBytes) {
    this.address = NativeMemory.addressOf(mapping) + offset;
    this.halfBytes = halfBytes;
    this.payloadBytes = payloadBytes;
    this.memory = Regions.mapped(mapping, offset, 2L * halfBytes);
  }

  public int payloadBytes() {
    return payloadBytes;
  }

  /** Both halves. */
  public Region memory() {
    return memory;
  }

  /** Where a round's payload starts in {@link #memory}. */
  public long payloadPosition(long round) {
    return half(round) + PAYLOAD_OFFSET;
  }

  /** Publishes a round, and with it the payload written before. */
  public void post(long round, long signature, int sequence) {
    long half = address + half(round);
    NativeMemory.putLong(half + SIGNATURE_OFFSET, signature);
    NativeMemory.putInt(half + SEQUENCE_OFFSET, sequence);
    NativeMemory.putLongVolatile(half, round);
  }

  public boolean hasPosted(long round) {
    return NativeMemory.getLongVolatile(address + half(round)) >= round;
  }

  /** Counts one of the members as having posted, and returns whether it is the last. */
  public boolean arrive(long round, int members) {
    long arrivals = address + half(round) + halfBytes - Integer.BYTES;
    if (NativeMemory.getAndAddInt(arrivals, 1) + 1 < members) {
      return false;
    }
    NativeMemory.putInt(arrivals, 0);
    return true;
  }

  public void giveVerdict(long round, boolean agreed) {
    NativeMemory.putLongVolatile(
        address + half(round) + VERDICT_OFFSET, 2 * round + (agreed ? 0 : 1));
  }

  public boolean hasVerdict(long round) {
    return verdict(round) >= 2 * round;
  }

  public boolean isAgreed(long round) {
    return verdict(round) == 2 * round;
  }

  private long verdict(long round) {
    return NativeMemory.getLongVolatile(address + half(round) + VERDICT_OFFSET);
  }

  /** The owner's latest round; only the owner may rely on it. */
  public long lastRound() {
    return Math.max(NativeMemory.getLong(address), NativeMemory.getLong(address + halfBytes));
  }

  public long signature(long round) {
    return NativeMemory.getLong(address + half(round) + SIGNATURE_OFFSET);
  }

  public int sequence(long round) {
    return NativeMemory.getInt(address + half(round) + SEQUENCE_OFFSET);
  }

  private long half(long round) {
    return (round & 1) * halfBytes;
  }
}
