package dev.huddlempi.collectives.shm;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.segment.SegmentDescriptor;
import dev.huddlempi.transport.unsafe.NativeMemory;

/**
 * One rank's part of a {@link StagingArea}, in shared memory. It has two halves, which odd and even
 * rounds use in turn.
 *
 * <pre>
 *  0       8           16         24        32            half - 4
 *  | round | signature | sequence | verdict | payload ... | arrivals |
 * </pre>
 *
 * The owner stores {@code round} last, as a volatile: whoever sees it sees the signature, sequence
 * and payload. Rounds only ever grow, also when the buffer passes to another area.
 *
 * <p>An area of many ranks also uses the other two words of its first buffer. Each member adds 1 to
 * {@code arrivals} atomically. The last one resets that, and stores the {@code verdict} as a
 * volatile: twice the round, plus 1 if the members' calls do not match.
 */
final class StagingBuffer {
  private static final int SIGNATURE_OFFSET = 8;
  private static final int SEQUENCE_OFFSET = 16;
  private static final int VERDICT_OFFSET = 24;
  private static final int PAYLOAD_OFFSET = 32;

  private final long address;
  private final int halfBytes;

  private final Region memory;

  StagingBuffer(Region memory) {
    this.memory = memory;
    address = memory.nativeAddress();
    halfBytes = (int) memory.bytes() / 2;
  }

  int payloadBytes() {
    return halfBytes - SegmentDescriptor.PADDING;
  }

  /** Both halves. */
  Region memory() {
    return memory;
  }

  /** Where a round's payload starts in {@link #memory}. */
  long payloadPosition(long round) {
    return half(round) + PAYLOAD_OFFSET;
  }

  /** Publishes a round, and with it the payload written before. */
  void post(long round, long signature, int sequence) {
    long half = address + half(round);
    NativeMemory.putLong(half + SIGNATURE_OFFSET, signature);
    NativeMemory.putInt(half + SEQUENCE_OFFSET, sequence);
    NativeMemory.putLongVolatile(half, round);
  }

  boolean hasPosted(long round) {
    return NativeMemory.getLongVolatile(address + half(round)) >= round;
  }

  /** Counts one of the members as having posted, and returns whether it is the last. */
  boolean arrive(long round, int members) {
    long arrivals = address + half(round) + halfBytes - Integer.BYTES;
    if (NativeMemory.getAndAddInt(arrivals, 1) + 1 < members) {
      return false;
    }
    NativeMemory.putInt(arrivals, 0);
    return true;
  }

  void giveVerdict(long round, boolean agreed) {
    NativeMemory.putLongVolatile(
        address + half(round) + VERDICT_OFFSET, 2 * round + (agreed ? 0 : 1));
  }

  boolean hasVerdict(long round) {
    return verdict(round) >= 2 * round;
  }

  boolean isAgreed(long round) {
    return verdict(round) == 2 * round;
  }

  private long verdict(long round) {
    return NativeMemory.getLongVolatile(address + half(round) + VERDICT_OFFSET);
  }

  /** The owner's latest round; only the owner may rely on it. */
  long lastRound() {
    return Math.max(NativeMemory.getLong(address), NativeMemory.getLong(address + halfBytes));
  }

  long signature(long round) {
    return NativeMemory.getLong(address + half(round) + SIGNATURE_OFFSET);
  }

  int sequence(long round) {
    return NativeMemory.getInt(address + half(round) + SEQUENCE_OFFSET);
  }

  private long half(long round) {
    return (round & 1) * halfBytes;
  }
}
