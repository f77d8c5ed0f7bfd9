package dev.huddlempi.launcher.protocol;

import dev.huddlempi.transport.segment.JobSegment;
import java.util.OptionalLong;

/**
 * A question from the launcher's deadlock detector to the ranks, stored in one word of the segment.
 * A rank's progress thread answers it with one number:
 *
 * <ul>
 *   <li>{@link #PROGRESSING} if the rank is not blocked;
 *   <li>a positive number if the rank is blocked, and only a message can unblock it;
 *   <li>a negative number, from {@link #uncertain}, if the rank has been idle for long, but might
 *       go on by itself.
 * </ul>
 *
 * The last two contain the rank's activity counter. So a rank gives the same answer twice only if
 * it has done nothing in between.
 *
 * @param number counts the launcher's queries from 1
 * @param addressee the only rank that has to answer, or {@link #EVERY_RANK}
 */
public record DeadlockQuery(long number, Topic topic, int addressee) {
  public static final int EVERY_RANK = -1;
  public static final long PROGRESSING = 0;

  /** What a rank does before it answers. */
  public enum Topic {
    /** The rank only checks whether it is blocked. */
    PROGRESS,
    /** The rank also writes its {@link WaitReport}. */
    WAIT_REPORT,
    /**
     * The job is deadlocked, so the rank abandons any Finalize or collective close that it waits
     * in. It answers {@link #PROGRESSING} if there was one.
     */
    ABANDON_CLOSING_CALLS
  }

  /** The answer of a rank that has been idle for long, but might go on by itself. */
  public static long uncertain(long activity) {
    return Long.MIN_VALUE + activity;
  }

  /** The launcher's latest query. Before the first, its number is 0. */
  public static DeadlockQuery latest(JobSegment segment) {
    long word = segment.query();
    return new DeadlockQuery(word >>> 32, Topic.values()[(short) (word >>> 16)], (short) word);
  }

  public void post(JobSegment segment) {
    segment.setQuery(number << 32 | (long) topic.ordinal() << 16 | (addressee & 0xffff));
  }

  public void answer(JobSegment segment, int rank, long answer) {
    segment.setAnswer(rank, number, answer);
  }

  /** Empty until the rank has answered this query. */
  public OptionalLong answerOf(JobSegment segment, int rank) {
    return segment.answer(rank, number);
  }
}
