package dev.huddlempi.launcher.deadlock;

import static dev.huddlempi.launcher.protocol.DeadlockQuery.EVERY_RANK;
import static dev.huddlempi.launcher.protocol.DeadlockQuery.PROGRESSING;

import dev.huddlempi.launcher.output.JobOutput;
import dev.huddlempi.launcher.process.RunningJob;
import dev.huddlempi.launcher.process.RunningRank;
import dev.huddlempi.launcher.protocol.DeadlockQuery;
import dev.huddlempi.launcher.protocol.DeadlockQuery.Topic;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether the ranks of a launcher's jobs are deadlocked. Up to five times a second it posts
 * a {@link DeadlockQuery} to one rank, and to all ranks once that one is blocked. A rank answers
 * whether it is blocked, with a counter of its activity. If every living rank is blocked, and no
 * answer changes for three rounds, none can ever go on. If some of those ranks might go on by
 * themselves, the job is only likely to hang.
 */
public final class DeadlockDetector {
  /**
   * Two equal rounds of answers prove that no message is in flight. A third allows for threads that
   * have been woken and have yet to run.
   */
  private static final int EQUAL_ROUNDS = 3;

  private static final long ROUND_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

  /** A report waits no longer for a rank: one that is stopped, or before Init, never answers. */
  private static final long ANSWER_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(2);

  /** Ranks that have just answered will do so again, but a slow machine needs long for reports. */
  private static final long STALLED_TIMEOUT_NANOS = TimeUnit.SECONDS.toNanos(30);

  /**
   * The answer for a rank that has ended. Every lower answer is one of {@link
   * DeadlockQuery#uncertain}.
   */
  private static final long ENDED = -1;

  private DeadlockQuery query = new DeadlockQuery(0, Topic.PROGRESS, EVERY_RANK);
  private List<RunningJob> queriedJobs = List.of();
  private long queriedAt = System.nanoTime();
  private long[] lastAnswers = new long[0];
  private int equalRounds;

  private final long start = System.nanoTime();
  private long noWarningBefore = start;
  private long[] warnedAnswers = new long[0];
  private String lastWarning = "";

  /** What the ranks' answers say about the job. */
  public enum Finding {
    NOTHING,
    /** Every rank has been waiting for long, but some might go on by themselves. */
    LIKELY_HANG,
    DEADLOCK
  }

  /** Reads the answers to the last query, if they are due, and posts the next. It never blocks. */
  public Finding poll(List<RunningJob> jobs) {
    if (System.nanoTime() - queriedAt < ROUND_NANOS) {
      return Finding.NOTHING;
    }
    if (jobs.isEmpty() || !queriedJobs.equals(jobs)) {
      // A job has started or ended since the query, so the answers prove nothing.
      equalRounds = 0;
    } else if (query.addressee() != EVERY_RANK) {
      OptionalLong answer = answerOf(jobs.get(0).ranks().get(query.addressee()));
      if (answer.isEmpty()) {
        return Finding.NOTHING;
      }
      if (answer.getAsLong() == PROGRESSING) {
        post(jobs, Topic.PROGRESS, query.addressee());
        return Finding.NOTHING;
      }
    } else {
      long[] answers = allAnswers();
      if (answers == null) {
        return Finding.NOTHING;
      }
      equalRounds =
          areAllBlocked(answers) ? (Arrays.equals(answers, lastAnswers) ? equalRounds + 1 : 1) : 0;
      lastAnswers = answers;
      // While one rank makes progress there is no deadlock. So only that rank of the initial job is
      // asked from now on, and the others are not disturbed until it blocks.
      for (RunningRank rank : jobs.get(0).ranks()) {
        if (answers[rank.number()] == PROGRESSING) {
          post(jobs, Topic.PROGRESS, rank.number());
          return Finding.NOTHING;
        }
      }
    }
    if (equalRounds >= EQUAL_ROUNDS && areAllCertain(lastAnswers)) {
      return Finding.DEADLOCK;
    }
    post(jobs, Topic.PROGRESS, EVERY_RANK);
    return equalRounds >= EQUAL_ROUNDS ? Finding.LIKELY_HANG : Finding.NOTHING;
  }

  private static boolean areAllBlocked(long[] answers) {
    boolean anyAlive = false;
    for (long answer : answers) {
      if (answer == PROGRESSING) {
        return false;
      }
      anyAlive |= answer != ENDED;
    }
    return anyAlive;
  }

  private static boolean areAllCertain(long[] answers) {
    return Arrays.stream(answers).allMatch(answer -> answer >= ENDED);
  }

  private void post(List<RunningJob> jobs, Topic topic, int addressee) {
    query = new DeadlockQuery(query.number() + 1, topic, addressee);
    queriedJobs = jobs;
    for (RunningJob job : jobs) {
      query.post(job.segment());
    }
    queriedAt = System.nanoTime();
  }

  private OptionalLong answerOf(RunningRank rank) {
    return rank.isAlive() ? query.answerOf(rank.segment(), rank.number()) : OptionalLong.of(ENDED);
  }

  /** Null until every living rank has answered. */
  private long @Nullable [] allAnswers() {
    List<RunningRank> ranks = RunningJob.ranksOf(queriedJobs);
    long[] answers = new long[ranks.size()];
    for (int i = 0; i < answers.length; i++) {
      OptionalLong answer = answerOf(ranks.get(i));
      if (answer.isEmpty()) {
        return null;
      }
      answers[i] = answer.getAsLong();
    }
    return answers;
  }

  private void postAndWait(List<RunningJob> jobs, Topic topic) throws InterruptedException {
    post(jobs, topic, EVERY_RANK);
    long limit =
        equalRounds >= EQUAL_ROUNDS && areAllCertain(lastAnswers)
            ? STALLED_TIMEOUT_NANOS
            : ANSWER_TIMEOUT_NANOS;
    while (allAnswers() == null && System.nanoTime() - queriedAt < limit) {
      Thread.sleep(10);
    }
  }

  /**
   * Tells the user who waits for whom in a job that probably hangs. A correct program may look like
   * that again and again, so a stall gets one warning, and warnings come ever further apart.
   */
  public void warnIfNew(List<RunningJob> jobs, JobOutput output) throws InterruptedException {
    long now = System.nanoTime();
    // The answers stay the same for as long as one stall lasts.
    if (now - noWarningBefore < 0 || Arrays.equals(lastAnswers, warnedAnswers)) {
      return;
    }
    warnedAnswers = lastAnswers;
    JobSnapshot snapshot = snapshot(jobs);
    // Ranks that are all blocked outside MPI do not wait for each other.
    if (snapshot.ranks().stream().allMatch(rank -> rank.waits().isEmpty())) {
      return;
    }
    String warning = new DeadlockReport(snapshot).asWarning();
    if (warning.equals(lastWarning)) {
      return;
    }
    // A snapshot takes time, in which the job may have gone on.
    postAndWait(jobs, Topic.PROGRESS);
    if (Arrays.equals(allAnswers(), lastAnswers)) {
      output.report(warning);
      lastWarning = warning;
      noWarningBefore = now + (now - start);
    }
  }

  /** Asks every rank what it waits for. */
  public JobSnapshot snapshot(List<RunningJob> jobs) throws InterruptedException {
    postAndWait(jobs, Topic.WAIT_REPORT);
    return new JobSnapshot(jobs, query);
  }

  /**
   * Takes snapshots until each of the given ranks is blocked in a call or has ended, and returns
   * the last. It gives up after two seconds, since such a rank may go on computing.
   */
  public JobSnapshot snapshotOnceBlocked(List<RunningJob> jobs, List<Integer> ranks)
      throws InterruptedException {
    long deadline = System.nanoTime() + ANSWER_TIMEOUT_NANOS;
    Set<Integer> awaited = new HashSet<>(ranks);
    JobSnapshot snapshot;
    do {
      snapshot = snapshot(jobs);
      for (JobSnapshot.RankSnapshot rank : snapshot.ranks()) {
        if (!rank.alive() || !rank.waits().isEmpty()) {
          awaited.remove(rank.rank());
        }
      }
    } while (!awaited.isEmpty() && System.nanoTime() - deadline < 0);
    return snapshot;
  }

  /**
   * Has the ranks of a deadlocked job abandon Finalize and collective closes. A rank may have
   * entered one from a {@code finally} block, so this waits for it to report its exception.
   */
  public void abandonClosingCalls(List<RunningJob> jobs) throws InterruptedException {
    postAndWait(jobs, Topic.ABANDON_CLOSING_CALLS);
    for (RunningRank rank : RunningJob.ranksOf(jobs)) {
      while (answerOf(rank).equals(OptionalLong.of(PROGRESSING))
          && !rank.process().waitFor(10, TimeUnit.MILLISECONDS)
          && System.nanoTime() - queriedAt < ANSWER_TIMEOUT_NANOS) {
        if (rank.segment().failure().filter(first -> first.rank() != rank.number()).isPresent()) {
          // Another rank has failed first, so this one will print nothing.
          break;
        }
      }
    }
  }
}
