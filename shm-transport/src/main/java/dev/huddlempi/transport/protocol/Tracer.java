package dev.huddlempi.transport.protocol;

/**
 * Is told what a rank does within the program's calls, and in a replay says how each race ended in
 * the recorded run. The trace module provides it as a service. Peers are numbered as in the
 * context.
 */
public interface Tracer {
  /** In place of a recorded outcome, when the run is not a replay. */
  int NOT_RECORDED = -1;

  /** The outcome of a receive that was cancelled, or of a probe that found nothing. */
  int NO_MATCH = -2;

  /** {@code id} tells the message from all others between the same two ranks. */
  void sent(MatchingContext channel, int to, int tag, long bytes, int id);

  /** A receive or a probe begins. Returns a number for it. */
  int receiveStarted(MatchingContext channel, int from, int tag);

  /**
   * The source that this thread's latest receive or probe matched in the recorded run, or {@link
   * #NO_MATCH}, or {@link #NOT_RECORDED}.
   */
  int recordedSource();

  /** A receive or probe has matched a source, or {@link #NO_MATCH}. Any thread may call this. */
  void matched(int number, int source);

  /** The program learns of a message that it has received. */
  void received(MatchingContext channel, int from, int tag, long bytes, int id);

  /** This rank takes part in a collective; {@code root} is negative if it has none. */
  void enteredCollective(MatchingContext channel, int root, long bytes);

  /** This rank reads or writes another's window. */
  void accessedWindow(MatchingContext channel, int target, long bytes, boolean reads);

  /** This rank reads or writes a file. */
  void accessedFile(long bytes);

  /** The value that the next {@link #chose} had in the recorded run, or {@link #NOT_RECORDED}. */
  int recordedChoice();

  /** A test, or a wait for any of several requests, has ended with a value of 0 or more. */
  void chose(int value);

  /**
   * Ends the job, because the replay cannot follow the recorded run. The text says what the rank
   * did there, and follows the word "it".
   */
  void diverge(String recorded);
}
