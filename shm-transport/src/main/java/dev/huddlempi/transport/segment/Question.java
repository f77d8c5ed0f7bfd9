package dev.huddlempi.transport.segment;

/**
 * What the launcher asks of all ranks. A rank's helper thread answers with a mark: {@link #MOVING},
 * or a number that stays the same for as long as the rank is stuck.
 *
 * @param number grows with each question, from 1
 * @param wantsWhereabouts whether the rank writes its {@link Whereabouts} before it answers
 */
public record Question(long number, boolean wantsWhereabouts) {
  public static final long MOVING = 0;

  static Question decode(long word) {
    return new Question(word >>> 1, (word & 1) != 0);
  }

  long encode() {
    return number << 1 | (wantsWhereabouts ? 1 : 0);
  }
}
