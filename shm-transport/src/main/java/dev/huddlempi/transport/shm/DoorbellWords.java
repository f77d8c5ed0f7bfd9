package dev.huddlempi.transport.shm;

import dev.huddlempi.agrona.BufferUtil;
import dev.huddlempi.agrona.UnsafeApi;
import dev.huddlempi.transport.link.ActiveSenders;
import dev.huddlempi.transport.segment.JobSegment;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;

/**
 * The words through which a rank learns of frames without polling for them.
 *
 * <pre>
 *  0       4         8
 *  | armed | changed | senders: one bit for each rank of the job ... |
 * </pre>
 *
 * {@code armed} has two bits for each of the rank's two doorbells. The rank sets them, and whoever
 * rings clears them, so a sleep costs the peers one system call in all. A sender sets its bit in
 * {@code senders} and then {@code changed}; the rank clears both.
 *
 * <p>Every access is volatile, and a sender has a full fence between its frame and its look at
 * these words. So if the rank changes a word and then looks for frames, either it finds the frame
 * or the sender finds the change.
 */
final class DoorbellWords implements ActiveSenders {
  /** The doorbell of a thread that is blocked in a call. */
  static final int CALLER = 0b0011;

  /** The doorbell of the progress thread. */
  static final int PROGRESS = 0b1100;

  /** Ring for a frame, or for any other news in shared memory. */
  static final int NEWS = 0b0101;

  /** Ring when there is room to send. */
  static final int ROOM = 0b1010;

  private static final int CHANGED_OFFSET = 4;
  private static final int SENDERS_OFFSET = 8;

  private final JobSegment segment;
  private final int rank;
  private final long address;

  DoorbellWords(long address, JobSegment segment, int rank) {
    this.address = address;
    this.segment = segment;
    this.rank = rank;
  }

  static DoorbellWords of(JobSegment segment, int rank) {
    long address = BufferUtil.address(segment.memory()) + segment.descriptor().doorbellOffset(rank);
    return new DoorbellWords(address, segment, rank);
  }

  /** The Unix-domain socket on which a doorbell rings. */
  UnixDomainSocketAddress socket(int doorbell) {
    Path directory = segment.directory();
    return UnixDomainSocketAddress.of(
        directory.resolve((doorbell == CALLER ? "call-" : "bell-") + rank));
  }

  int armed() {
    return UnsafeApi.getIntVolatile(null, address);
  }

  void arm(int bits) {
    UnsafeApi.getAndBitwiseOrInt(null, address, bits);
  }

  /** Returns whether the doorbell was armed. */
  boolean disarm(int doorbell) {
    return (UnsafeApi.getAndBitwiseAndInt(null, address, ~doorbell) & doorbell) != 0;
  }

  boolean hasSender(int sender) {
    return (UnsafeApi.getLongVolatile(null, wordOf(sender)) >>> sender & 1) != 0;
  }

  void addSender(int sender) {
    UnsafeApi.getAndBitwiseOrLong(null, wordOf(sender), 1L << sender);
    UnsafeApi.putIntVolatile(null, address + CHANGED_OFFSET, 1);
  }

  private long wordOf(int sender) {
    return address + SENDERS_OFFSET + (long) (sender / Long.SIZE) * Long.BYTES;
  }

  @Override
  public boolean takeChange() {
    return UnsafeApi.getIntVolatile(null, address + CHANGED_OFFSET) != 0
        && UnsafeApi.getAndSetInt(null, address + CHANGED_OFFSET, 0) != 0;
  }

  @Override
  public int next(int fromRank) {
    for (int at = fromRank; at < segment.descriptor().ranks(); at = (at | (Long.SIZE - 1)) + 1) {
      long rest = UnsafeApi.getLongVolatile(null, wordOf(at)) >>> at;
      if (rest != 0) {
        return at + Long.numberOfTrailingZeros(rest);
      }
    }
    return NONE;
  }

  @Override
  public void remove(int sender) {
    UnsafeApi.getAndBitwiseAndLong(null, wordOf(sender), ~(1L << sender));
  }
}
