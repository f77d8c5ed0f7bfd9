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

  /** The message that this thread has just sent cannot complete before a receive matches it. */
  void awaitsReceive();

  /** The program learns that a nonblocking send has completed. */
  void sendCompleted(MatchingContext channel, int to, int tag, long bytes, int id);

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

  /** The message that this thread has just received went to the receive with this number. */
  void receivedBy(int number);

  /** This thread's latest collective sends a message of its own. */
  void sentInCollective(MatchingContext channel, int to, long bytes);

  /** This thread's latest collective is nonblocking. Returns a number for it. */
  int collectiveStarted();

  /** The program learns that a nonblocking collective has completed. */
  void collectiveCompleted(int number);

  /** This thread begins a part of the program that the program has named. */
  void regionBegan(String name);

  /** This thread ends the region that it began last. */
  void regionEnded();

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
