package dev.huddlempi.transport.shm;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.spi.ActiveSenders;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.nio.file.Path;

/**
 * The shared words through which a rank learns of frames without polling for them.
 *
 * <pre>
 *  0       4         8
 *  | armed | changed | senders: one bit for each rank of the job ... |
 * </pre>
 *
 * {@code armed} has two bits for each of the rank's two doorbells. The rank sets them before it
 * blocks, and the first peer that rings clears them, so that no other peer makes a system call. A
 * sender sets its bit in {@code senders} and then sets {@code changed}; the rank clears both.
 *
 * <p>Every access is volatile, and a sender passes a full fence between writing its frame and
 * reading these words. So if the rank changes a word and then polls for frames, either it finds the
 * frame or the sender finds the change.
 */
final class DoorbellWords implements ActiveSenders {
  /** The doorbell of a thread that is blocked in a call. */
  static final int CALLER = 0b0011;

  /** The doorbell of the progress thread. */
  static final int PROGRESS = 0b1100;

  /** Ring when a frame arrives, or when other shared data changes that the rank may wait for. */
  static final int DATA = 0b0101;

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
    long address =
        NativeMemory.addressOf(segment.memory()) + segment.descriptor().doorbellOffset(rank);
    return new DoorbellWords(address, segment, rank);
  }

  /** The Unix-domain socket on which a doorbell rings. */
  Path socket(int doorbell) {
    return segment
        .directory()
        .resolve((doorbell == CALLER ? "call-" : "bell-").concat(Integer.toString(rank)));
  }

  int armed() {
    return NativeMemory.getIntVolatile(address);
  }

  void arm(int bits) {
    NativeMemory.getAndBitwiseOrInt(address, bits);
  }

  /** Returns whether the doorbell was armed. */
  boolean disarm(int doorbell) {
    return (NativeMemory.getAndBitwiseAndInt(address, ~doorbell) & doorbell) != 0;
  }

  boolean hasSender(int sender) {
    return (NativeMemory.getIntVolatile(wordOf(sender)) >>> sender & 1) != 0;
  }

  void addSender(int sender) {
    NativeMemory.getAndBitwiseOrInt(wordOf(sender), 1 << sender);
    NativeMemory.putIntVolatile(address + CHANGED_OFFSET, 1);
  }

  private long wordOf(int sender) {
    return address + SENDERS_OFFSET + (long) (sender / Integer.SIZE) * Integer.BYTES;
  }

  @Override
  public boolean takeChange() {
    return NativeMemory.getIntVolatile(address + CHANGED_OFFSET) != 0
        && NativeMemory.compareAndSetInt(address + CHANGED_OFFSET, 1, 0);
  }

  @Override
  public int next(int fromRank) {
    for (int at = fromRank; at < segment.descriptor().ranks(); at = (at | (Integer.SIZE - 1)) + 1) {
      int rest = NativeMemory.getIntVolatile(wordOf(at)) >>> at;
      if (rest != 0) {
        return at + Integer.numberOfTrailingZeros(rest);
      }
    }
    return NONE;
  }

  @Override
  public void remove(int sender) {
    NativeMemory.getAndBitwiseAndInt(wordOf(sender), ~(1 << sender));
  }
}
