package dev.huddlempi.transport;

/**
 * Hears what a rank does within the program's calls, and in a replay says how each race went. It is
 * found as a service. Peers are numbered as in the channel.
 */
public interface Tracer {
  /** There is no record to follow. */
  int FREE = -1;

  /** The outcome of a receive that was cancelled, or of a probe that found nothing. */
  int NOTHING = -2;

  /** {@code id} tells the message from all others between the same two ranks. */
  void sent(Channel channel, int to, int tag, long bytes, int id);

  /** A receive or a probe begins. Returns a number for it. */
  int sought(Channel channel, int from, int tag);

  /**
   * The source that this thread's latest {@link #sought} found, {@link #NOTHING} or {@link #FREE}.
   */
  int recordedSource();

  /** Any thread may tell the source that a receive or probe has found, or {@link #NOTHING}. */
  void settled(int number, int source);

  /** The program learns of a message that it has received. */
  void received(Channel channel, int from, int tag, long bytes, int id);

  /** This rank takes part in a collective; {@code root} is negative if it has none. */
  void joined(Channel channel, int root, long bytes);

  /** This rank reads or writes another's window. */
  void accessed(Channel channel, int target, long bytes, boolean reads);

  /** This rank reads or writes a file. */
  void transferred(long bytes);

  /** The value, 0 or more, that the next {@link #chose} had in the record; or {@link #FREE}. */
  int recordedChoice();

  /** A test, or a wait for any request, has had an outcome. */
  void chose(int value);

  /** Ends the job, because the program cannot do what the record says: "it ..." */
  void depart(String recorded);
}
