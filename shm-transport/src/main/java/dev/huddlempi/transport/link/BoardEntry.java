package dev.huddlempi.transport.link;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import org.agrona.BufferUtil;
import org.agrona.UnsafeApi;

/**
 * One rank's entry on a board: two halves, used in turn by odd and even rounds. Only its owner
 * writes its header.
 *
 * <pre>
 *  0       8           16         32
 *  | round | signature | sequence | payload ... |
 * </pre>
 *
 * The owner stores {@code round} last, with release order: whoever sees it sees the rest. Rounds
 * only ever grow, also when the entry passes to another board.
 */
public final class BoardEntry {
  private static final int SIGNATURE_OFFSET = 8;
  private static final int SEQUENCE_OFFSET = 16;
  private static final int PAYLOAD_OFFSET = 32;

  private final long address;
  private final int halfBytes;
  private final int payloadBytes;
  private final Region memory;

  /** Views the entry that starts at an offset of a mapping. */
  public BoardEntry(ByteBuffer mapping, int offset, int halfBytes, int payloadBytes) {
    this.address = BufferUtil.address(mapping) + offset;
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
    UnsafeApi.putLong(half + SIGNATURE_OFFSET, signature);
    UnsafeApi.putInt(half + SEQUENCE_OFFSET, sequence);
    // A release store, in the form that the JIT's first tier does not turn into a volatile one.
    VarHandle.releaseFence();
    UnsafeApi.putLong(half, round);
  }

  public boolean hasPosted(long round) {
    return UnsafeApi.getLongAcquire(null, address + half(round)) >= round;
  }

  /** The owner's latest round; only the owner may rely on it. */
  public long lastRound() {
    return Math.max(UnsafeApi.getLong(address), UnsafeApi.getLong(address + halfBytes));
  }

  public long signature(long round) {
    return UnsafeApi.getLong(address + half(round) + SIGNATURE_OFFSET);
  }

  public int sequence(long round) {
    return UnsafeApi.getInt(address + half(round) + SEQUENCE_OFFSET);
  }

  private long half(long round) {
    return (round & 1) * halfBytes;
  }
}
