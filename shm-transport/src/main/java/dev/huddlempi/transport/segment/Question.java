package dev.huddlempi.transport.segment;

/**
 * What the launcher asks of all ranks. A rank's progress thread answers with a mark: {@link
 * #MOVING}, or a number that stays the same for as long as the rank is stuck. That number is
 * positive if only a message can make the rank go on, and {@link #uncertain} if something else
 * might.
 *
 * @param number grows with each question, from 1
 * @param addressee the only rank that has to answer, or {@link #EVERY_RANK}
 */
public record Question(long number, Topic topic, int addressee) {
  public static final int EVERY_RANK = -1;

  /** What a rank does before it answers. */
  public enum Topic {
    PROGRESS,
    /** It writes its {@link Whereabouts}. */
    WHEREABOUTS,
    /** It gives up its closing calls, as the job is deadlocked. It is moving if it was in one. */
    GIVE_UP
  }

  public static final long MOVING = 0;

  /** The mark of a rank that has long been waiting, but might go on by itself. It is negative. */
  public static long uncertain(long activity) {
    return Long.MIN_VALUE + activity;
  }

  static Question decode(long word) {
    return new Question(word >>> 32, Topic.values()[(short) (word >>> 16)], (short) word);
  }

  long encode() {
    return number << 32 | (long) topic.ordinal() << 16 | (addressee & 0xffff);
  }
}
