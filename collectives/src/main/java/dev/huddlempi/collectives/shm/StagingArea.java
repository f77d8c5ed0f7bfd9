package dev.huddlempi.collectives.shm;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.FoldCache;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.collectives.schedule.MismatchException;
import dev.huddlempi.collectives.schedule.Signature;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shared memory of a team's blocking collectives: one staging buffer for each member. In each
 * round, every member writes its payload to its own buffer, passes a {@link #barrier}, and reads
 * the others' payloads. A member that has passed the barrier of round r knows that all have
 * finished reading round r - 1, so each buffer needs only two halves, which are used in turn.
 */
public final class StagingArea implements WaitCondition {
  /**
   * Up to this many members, each polls every other's buffer in a barrier. More members count their
   * arrivals in member 0's buffer, so that the work grows with their number and not its square.
   */
  private static final int MAX_POLLED_MEMBERS = 8;

  private final Channel channel;
  private final FoldCache folds;
  private final StagingBuffer[] buffers;

  /** Buffers are reused and their round numbers never reset: these are the numbers at opening. */
  private final long[] firstRounds;

  private final int self;
  private long round;

  /** All members below this one have been seen to reach the current barrier. */
  private int arrived;

  private int sequence;
  private long signature;
  private volatile boolean closed;

  StagingArea(Channel channel, FoldCache folds, StagingBuffer[] buffers, long[] firstRounds) {
    this.channel = channel;
    this.folds = folds;
    this.buffers = buffers;
    this.firstRounds = firstRounds;
    self = channel.rank();
  }

  /** Sets the call that the following barriers check all members to be in. */
  public StagingArea forCall(int callSequence, long callSignature) {
    sequence = callSequence;
    signature = callSignature;
    return this;
  }

  int size() {
    return buffers.length;
  }

  int self() {
    return self;
  }

  /** The most that a member can write in one round. */
  int payloadBytes() {
    return buffers[self].payloadBytes();
  }

  Region memory(int member) {
    return buffers[member].memory();
  }

  /** Where, in its {@link #memory}, a member wrote its payload before the last barrier. */
  long readPosition(int member) {
    return buffers[member].payloadPosition(firstRounds[member] + round);
  }

  /** Where, in its {@link #memory}, this rank writes its payload for the next barrier. */
  long writePosition() {
    return buffers[self].payloadPosition(firstRounds[self] + round + 1);
  }

  /** Copies data to an offset in this rank's payload for the next barrier. */
  void write(long offset, Region data, long position, long bytes) {
    Region.copy(data, position, memory(self), writePosition() + offset, bytes);
  }

  /** Copies from an offset in the payload that a member wrote before the last barrier. */
  void read(int member, long offset, Region room, long position, long bytes) {
    room.copyFrom(position, memory(member).nativeAddress() + readPosition(member) + offset, bytes);
  }

  /** Copies a result that the other member has written over this rank's previous payload. */
  void readReply(long offset, Region room, long position, long bytes) {
    room.copyFrom(position, memory(self).nativeAddress() + writePosition() + offset, bytes);
  }

  /** Publishes this rank's payload, waits for every member's, and checks that the calls match. */
  public void barrier() {
    if (!arrive()) {
      channel.endpoint().await(this);
    }
    if (buffers.length <= MAX_POLLED_MEMBERS || !buffers[0].isAgreed(firstRounds[0] + round)) {
      MismatchException mismatch = findMismatch();
      if (mismatch != null) {
        throw mismatch;
      }
    }
  }

  /**
   * Enters the next barrier, and returns whether all members have. That is true at least for the
   * last one to arrive, which wakes those that have blocked.
   */
  private boolean arrive() {
    round++;
    arrived = 0;
    buffers[self].post(firstRounds[self] + round, signature, sequence);
    if (buffers.length > MAX_POLLED_MEMBERS
        && buffers[0].arrive(firstRounds[0] + round, buffers.length)) {
      buffers[0].giveVerdict(firstRounds[0] + round, findMismatch() == null);
    } else if (buffers.length > MAX_POLLED_MEMBERS || !isMet()) {
      return false;
    }
    channel.wakeBlockedPeers();
    return true;
  }

  @Override
  public boolean isMet() {
    if (buffers.length > MAX_POLLED_MEMBERS) {
      return buffers[0].hasVerdict(firstRounds[0] + round);
    }
    int member = arrived;
    while (member < buffers.length
        && (member == self || buffers[member].hasPosted(firstRounds[member] + round))) {
      member++;
    }
    arrived = member;
    return member == buffers.length;
  }

  @Override
  public void explain(List<WaitDependency> dependencies) {
    for (int member = 0; member < buffers.length; member++) {
      if (!buffers[member].hasPosted(firstRounds[member] + round)) {
        dependencies.add(Signature.waitingFor(channel, member, sequence, signature));
      }
    }
  }

  private @Nullable MismatchException findMismatch() {
    for (int member = 0; member < buffers.length; member++) {
      if (member != self) {
        long itsRound = firstRounds[member] + round;
        if (buffers[member].signature(itsRound) != signature) {
          return MismatchException.ofCalls(signature, member, buffers[member].signature(itsRound));
        }
        if (buffers[member].sequence(itsRound) != sequence) {
          return MismatchException.ofOrder(sequence, member, buffers[member].sequence(itsRound));
        }
      }
    }
    return null;
  }

  Fold foldFor(Reduction reduction, long bytes) {
    return folds.of(reduction, bytes);
  }

  /** Enters a last barrier without waiting, which tells the others that this rank reads no more. */
  public void close() {
    signature = Signature.of(Kind.FREE, Signature.NO_ROOT, 0, 0);
    arrive();
    closed = true;
  }

  /** Whether this rank's buffer can be used for another staging area. */
  boolean isClosedByAll() {
    return closed && isMet();
  }
}
