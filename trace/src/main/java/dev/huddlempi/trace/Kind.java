package dev.huddlempi.trace;

/**
 * The kinds of event, each with a fixed number of integers and of texts. Journals store the
 * ordinal, so kinds are only added at the end. docs/journal.md says what the fields are.
 */
public enum Kind {
  THREAD(1, 1),
  SITE(2, 4),
  COMMUNICATOR(1, 1),
  ENTER(3, 0),
  LEAVE(2, 0),
  SEND(7, 0),
  SEEK(6, 0),
  SETTLE(2, 0),
  RECEIVE(7, 0),
  COLLECTIVE(5, 0),
  PUT(5, 0),
  GET(5, 0),
  FILE(2, 0),
  CHOICE(2, 0),
  CYCLE(1, 0),
  END(2, 1);

  /** As a peer or a tag. */
  public static final int ANY = Integer.MIN_VALUE;

  /** As a rank of the job: a process of another. */
  public static final int OUTSIDER = -1;

  public static final int MOST_NUMBERS = 7;

  private static final Kind[] ALL = values();

  public final int numbers;
  public final int texts;

  Kind(int numbers, int texts) {
    this.numbers = numbers;
    this.texts = texts;
  }

  public static Kind of(int ordinal) {
    return ALL[ordinal];
  }
}
