package dev.huddlempi.trace.format;

/**
 * The kinds of event, each with a fixed number of integers and of texts. Journals store the
 * ordinal, so new kinds go at the end. docs/journal.md lists the fields.
 */
public enum EventKind {
  THREAD(1, 1),
  SITE(2, 4),
  COMMUNICATOR(1, 1),
  ENTER(3, 0),
  LEAVE(2, 0),
  SEND(7, 0),
  POST(6, 0),
  MATCH(2, 0),
  RECEIVE(7, 0),
  COLLECTIVE(5, 0),
  PUT(5, 0),
  GET(5, 0),
  FILE(2, 0),
  CHOICE(2, 0),
  CYCLE(1, 0),
  END(2, 1),
  CLOCK(1, 0),
  OFF_PROCESSOR(2, 0),
  CALLER(2, 0),
  RENDEZVOUS(1, 0),
  SEND_DONE(7, 0),
  POSTED_AS(2, 0),
  ROOT(2, 0),
  COLLECTIVE_SEND(5, 0),
  NONBLOCKING(2, 0),
  COLLECTIVE_DONE(2, 0),
  REGION(2, 1),
  REGION_END(2, 0),
  FAILURE(1, 1);

  /** The peer or the tag of a wildcard receive. */
  public static final int ANY = Integer.MIN_VALUE;

  /** The rank that is recorded for a process of another job. */
  public static final int OTHER_JOB = -1;

  public static final int MAX_NUMBERS = 7;

  private static final EventKind[] ALL = values();

  public final int numbers;
  public final int texts;

  EventKind(int numbers, int texts) {
    this.numbers = numbers;
    this.texts = texts;
  }

  public static EventKind of(int ordinal) {
    return ALL[ordinal];
  }
}
