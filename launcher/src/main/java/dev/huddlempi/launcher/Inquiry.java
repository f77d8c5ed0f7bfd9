package dev.huddlempi.launcher;

import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.Question;
import dev.huddlempi.transport.segment.Whereabouts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Questions a job's ranks: whether they are all stuck, and where they are. */
final class Inquiry {
  /**
   * Two equal rounds of answers prove that no frame is under way. A third allows for threads that
   * have been woken and have yet to run.
   */
  private static final int EQUAL_ROUNDS = 3;

  private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** A rank that is stopped, or has not called Init, never answers. */
  private static final long WHEREABOUTS_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long ENDED = -1;

  private final List<Rank> ranks;
  private final JobSegment segment;
  private long questions;
  private long askedAt = System.nanoTime();
  private long[] marks = new long[0];
  private int equalRounds;

  Inquiry(List<Rank> ranks, JobSegment segment) {
    this.ranks = ranks;
    this.segment = segment;
  }

  /** Takes the inquiry one step on, and returns whether the job certainly cannot go on. */
  boolean findsStall() {
    if (System.nanoTime() - askedAt < ROUND_NANOS) {
      return false;
    }
    if (questions > 0) {
      long[] answers = answers();
      if (answers == null) {
        return false;
      }
      equalRounds = isAllStuck(answers) ? (Arrays.equals(answers, marks) ? equalRounds + 1 : 1) : 0;
      marks = answers;
    }
    if (equalRounds < EQUAL_ROUNDS) {
      ask(false);
    }
    return equalRounds == EQUAL_ROUNDS;
  }

  private static boolean isAllStuck(long[] answers) {
    boolean anyAlive = false;
    for (long mark : answers) {
      if (mark == Question.MOVING) {
        return false;
      }
      anyAlive |= mark != ENDED;
    }
    return anyAlive;
  }

  private void ask(boolean wantsWhereabouts) {
    segment.ask(new Question(++questions, wantsWhereabouts));
    askedAt = System.nanoTime();
  }

  /** Null until every living rank has answered. */
  private long @Nullable [] answers() {
    long[] answers = new long[ranks.size()];
    for (Rank rank : ranks) {
      OptionalLong answer =
          rank.process().isAlive() ? segment.answerOf(rank.number()) : OptionalLong.of(ENDED);
      if (answer.isEmpty()) {
        return null;
      }
      answers[rank.number()] = answer.getAsLong();
    }
    return answers;
  }

  /** Where each rank is. */
  List<Standing> survey() throws InterruptedException {
    ask(true);
    while (answers() == null && System.nanoTime() - askedAt < WHEREABOUTS_NANOS) {
      Thread.sleep(10);
    }
    List<Standing> standings = new ArrayList<>();
    for (Rank rank : ranks) {
      int number = rank.number();
      standings.add(
          new Standing(
              number,
              segment.processId(number),
              segment.state(number),
              rank.process().isAlive(),
              whereabouts(number)));
    }
    return standings;
  }

  private @Nullable Whereabouts whereabouts(int rank) {
    try {
      return segment.answerOf(rank).isPresent()
          ? Whereabouts.read(segment.directory(), rank)
          : null;
    } catch (IOException unreadable) {
      return null;
    }
  }
}
