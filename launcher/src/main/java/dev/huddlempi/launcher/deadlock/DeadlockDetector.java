package dev.huddlempi.launcher.deadlock;

import dev.huddlempi.launcher.RankList;
import dev.huddlempi.launcher.job.JobManager;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.protocol.DeadlockQuery;
import dev.huddlempi.launcher.protocol.DeadlockQuery.Topic;
import dev.huddlempi.launcher.protocol.WaitReport;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.segment.JobSegment.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Questions the ranks of all a launcher's jobs: whether they are all stuck, and where they are. */
public final class DeadlockDetector {
  /**
   * Two equal rounds of answers prove that no frame is under way. A third allows for threads that
   * have been woken and have yet to run.
   */
  private static final int EQUAL_ROUNDS = 3;

  private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** A rank that is stopped, or has not called Init, never answers. */
  private static final long WHEREABOUTS_NANOS = TimeUnit.SECONDS.toNanos(2);

  private static final long ENDED = -1;

  private final JobManager crews;
  private List<RunningJob> asked = List.of();
  private DeadlockQuery query = new DeadlockQuery(0, Topic.PROGRESS, DeadlockQuery.EVERY_RANK);
  private long askedAt = System.nanoTime();
  private long[] marks = new long[0];
  private int equalRounds;

  /** The rank of the first job to which the latest question went; null if it went to all. */
  private @Nullable RunningRank addressee;

  /** What the ranks' answers say about the job. */
  public enum Finding {
    NOTHING,
    /** Every rank has long been waiting, but some might go on by themselves. */
    LIKELY_HANG,
    DEADLOCK
  }

  public DeadlockDetector(JobManager crews) {
    this.crews = crews;
  }

  /** Takes the inquiry one step on. */
  public Finding advance() {
    if (System.nanoTime() - askedAt < ROUND_NANOS) {
      return Finding.NOTHING;
    }
    if (!asked.equals(crews.current())) {
      // A job has come or gone, so the answers prove nothing.
      equalRounds = 0;
    } else if (addressee != null) {
      OptionalLong answer = query.answerOf(asked.get(0).segment(), addressee.number());
      if (answer.isEmpty() && addressee.process().isAlive()) {
        return Finding.NOTHING;
      }
      if (answer.equals(OptionalLong.of(DeadlockQuery.PROGRESSING))) {
        ask(Topic.PROGRESS, addressee);
        return Finding.NOTHING;
      }
    } else {
      long[] answers = answers();
      if (answers == null) {
        return Finding.NOTHING;
      }
      equalRounds = isAllStuck(answers) ? (Arrays.equals(answers, marks) ? equalRounds + 1 : 1) : 0;
      marks = answers;
      // While one rank moves the job is not stuck, so the waiting ranks are left in peace.
      for (RunningRank rank : asked.get(0).ranks()) {
        if (answers[rank.number()] == DeadlockQuery.PROGRESSING) {
          ask(Topic.PROGRESS, rank);
          return Finding.NOTHING;
        }
      }
    }
    if (equalRounds >= EQUAL_ROUNDS && isCertain(marks)) {
      return Finding.DEADLOCK;
    }
    ask(Topic.PROGRESS, null);
    return equalRounds >= EQUAL_ROUNDS ? Finding.LIKELY_HANG : Finding.NOTHING;
  }

  private static boolean isCertain(long[] answers) {
    for (long mark : answers) {
      if (mark < ENDED) {
        return false;
      }
    }
    return true;
  }

  /** The ranks' latest marks, which stay the same for as long as one stall lasts. */
  long[] marks() {
    return marks;
  }

  private static boolean isAllStuck(long[] answers) {
    boolean anyAlive = false;
    for (long mark : answers) {
      if (mark == DeadlockQuery.PROGRESSING) {
        return false;
      }
      anyAlive |= mark != ENDED;
    }
    return anyAlive;
  }

  private void ask(Topic topic, @Nullable RunningRank only) {
    addressee = only;
    query =
        new DeadlockQuery(
            query.number() + 1, topic, only == null ? DeadlockQuery.EVERY_RANK : only.number());
    asked = crews.current();
    for (RunningJob crew : asked) {
      query.post(crew.segment());
    }
    askedAt = System.nanoTime();
  }

  /** Null until every living rank has answered. */
  private long @Nullable [] answers() {
    long[] answers = new long[0];
    for (RunningJob crew : asked) {
      int first = answers.length;
      answers = Arrays.copyOf(answers, first + crew.ranks().size());
      for (RunningRank rank : crew.ranks()) {
        OptionalLong answer =
            rank.process().isAlive()
                ? query.answerOf(crew.segment(), rank.number())
                : OptionalLong.of(ENDED);
        if (answer.isEmpty()) {
          return null;
        }
        answers[first + rank.number()] = answer.getAsLong();
      }
    }
    return answers;
  }

  private void askAndWait(Topic topic) throws InterruptedException {
    ask(topic, null);
    while (answers() == null && System.nanoTime() - askedAt < WHEREABOUTS_NANOS) {
      Thread.sleep(10);
    }
  }

  /**
   * In a deadlock, has the ranks give up their closing calls, and gives those that were in one the
   * time to report the exception that led there.
   */
  public void uncoverExceptions() throws InterruptedException {
    askAndWait(Topic.ABANDON_CLOSING_CALLS);
    for (RunningJob crew : asked) {
      for (RunningRank rank : crew.ranks()) {
        while (query
                .answerOf(crew.segment(), rank.number())
                .equals(OptionalLong.of(DeadlockQuery.PROGRESSING))
            && !rank.process().waitFor(10, TimeUnit.MILLISECONDS)
            && System.nanoTime() - askedAt < WHEREABOUTS_NANOS) {
          Optional<Failure> failure = crew.segment().failure();
          if (failure.isPresent() && failure.get().rank() != rank.number()) {
            break;
          }
        }
      }
    }
  }

  /** Where each rank is. Ranks are numbered on through the spawned jobs. */
  public List<RankSnapshot> survey() throws InterruptedException {
    askAndWait(Topic.WAIT_REPORT);
    List<RankSnapshot> standings = new ArrayList<>();
    for (RunningJob crew : asked) {
      JobSegment segment = crew.segment();
      for (RunningRank rank : crew.ranks()) {
        int number = rank.number();
        standings.add(
            new RankSnapshot(
                standings.size(),
                segment.processId(number),
                segment.state(number),
                rank.process().isAlive(),
                whereabouts(segment, number)));
      }
    }
    return standings;
  }

  /** Lines to follow a survey's report, which say whose the ranks past the first job's are. */
  public String legend() {
    StringBuilder lines = new StringBuilder();
    int first = 0;
    for (RunningJob crew : asked) {
      int size = crew.ranks().size();
      if (crew.number() > 0) {
        lines
            .append(System.lineSeparator())
            .append("Read ")
            .append(RankList.range(first, size))
            .append(" as ")
            .append(RankList.range(0, size))
            .append(crew.suffix())
            .append('.');
      }
      first += size;
    }
    return lines.toString();
  }

  private @Nullable WaitReport whereabouts(JobSegment segment, int rank) {

    try {
      return query.answerOf(segment, rank).isPresent()
          ? WaitReport.read(segment.directory(), rank)
          : null;
    } catch (IOException unreadable) {
      return null;
    }
  }
}
