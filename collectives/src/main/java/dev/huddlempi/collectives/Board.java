package dev.huddlempi.collectives;

import dev.huddlempi.collectives.reduce.Fold;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.Whereabouts;
import dev.huddlempi.transport.spi.BoardEntry;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A team's entries in shared memory. In each round every rank writes its payload, meets the others,
 * and then reads theirs. A rank that has passed round r knows that all have finished reading round
 * r - 1, so two halves per entry are enough.
 */
public final class Board implements WaitCondition {
  /**
   * Up to here each member looks at every other's entry. A larger board counts its arrivals, so
   * that a meeting takes work in proportion to the members, and not to their square.
   */
  private static final int MOST_UNCOUNTED = 8;

  private final Channel channel;
  private final BoardEntry[] entries;

  /** Each entry's own round when the board was opened. */
  private final long[] firstRounds;

  private final int self;
  private final Folds folds;
  private long round;
  private int arrived;
  private int sequence;
  private long signature;
  private volatile boolean left;

  Board(Team team, BoardEntry[] entries, long[] firstRounds) {
    channel = team.channel();
    folds = team.folds();
    this.entries = entries;
    this.firstRounds = firstRounds;
    self = channel.rank();
  }

  Board forCall(int callSequence, long callSignature) {
    sequence = callSequence;
    signature = callSignature;
    return this;
  }

  int size() {
    return entries.length;
  }

  int self() {
    return self;
  }

  /** What each rank can post in one round. */
  int payloadBytes() {
    return entries[self].payloadBytes();
  }

  Region memory(int member) {
    return entries[member].memory();
  }

  /** Where, in {@link #memory}, a member's payload of the last meeting lies. */
  long posted(int member) {
    return entries[member].payloadPosition(firstRounds[member] + round);
  }

  /** Where this rank writes its payload for the next meeting. */
  long draft() {
    return entries[self].payloadPosition(firstRounds[self] + round + 1);
  }

  /** Adds data to the payload for the next meeting. */
  void write(long offset, Region data, long position, long bytes) {
    Region.copy(data, position, memory(self), draft() + offset, bytes);
  }

  /** Copies out part of what a member posted to the last meeting. */
  void read(int member, long offset, Region room, long position, long bytes) {
    room.copyFrom(position, memory(member).nativeAddress() + posted(member) + offset, bytes);
  }

  /** Copies out what a member has written over part of this rank's payload before last. */
  void readReply(long offset, Region room, long position, long bytes) {
    room.copyFrom(position, memory(self).nativeAddress() + draft() + offset, bytes);
  }

  /** Posts this rank's payload, and waits until every member has posted. */
  void meet() {
    if (!post()) {
      channel.endpoint().await(this);
    }
    if (entries.length <= MOST_UNCOUNTED || !entries[0].isAgreed(firstRounds[0] + round)) {
      Disagreement disagreement = disagreement();
      if (disagreement != null) {
        throw disagreement;
      }
    }
  }

  /**
   * Returns whether all members have posted. At least the last one finds so, and wakes the rest.
   */
  private boolean post() {
    round++;
    arrived = 0;
    entries[self].post(firstRounds[self] + round, signature, sequence);
    if (entries.length > MOST_UNCOUNTED
        && entries[0].arrive(firstRounds[0] + round, entries.length)) {
      entries[0].giveVerdict(firstRounds[0] + round, disagreement() == null);
    } else if (entries.length > MOST_UNCOUNTED || !isMet()) {
      return false;
    }
    channel.wakeBlockedPeers();
    return true;
  }

  @Override
  public boolean isMet() {
    if (entries.length > MOST_UNCOUNTED) {
      return entries[0].hasVerdict(firstRounds[0] + round);
    }
    int member = arrived;
    while (member < entries.length
        && (member == self || entries[member].hasPosted(firstRounds[member] + round))) {
      member++;
    }
    arrived = member;
    return member == entries.length;
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    for (int member = 0; member < entries.length; member++) {
      if (!entries[member].hasPosted(firstRounds[member] + round)) {
        needs.add(
            new WaitDependency(
                Whereabouts.Verb.JOIN, channel, member, sequence, Signature.describe(signature)));
      }
    }
  }

  private @Nullable Disagreement disagreement() {
    for (int member = 0; member < entries.length; member++) {
      if (member != self) {
        long theirRound = firstRounds[member] + round;
        if (entries[member].signature(theirRound) != signature) {
          return Disagreement.ofCalls(signature, member, entries[member].signature(theirRound));
        }
        if (entries[member].sequence(theirRound) != sequence) {
          return Disagreement.ofOrder(sequence, member, entries[member].sequence(theirRound));
        }
      }
    }
    return null;
  }

  Fold fold(Reduction reduction, long bytes) {
    return folds.of(reduction, bytes);
  }

  /** Posts a last round, which says that this rank reads no more. */
  void leave() {
    signature = Signature.of(Kind.FREE, Signature.NO_ROOT, 0, 0);
    post();
    left = true;
  }

  /** Whether every member has left, so that this rank's entry can serve another board. */
  boolean isDeserted() {
    return left && isMet();
  }
}
