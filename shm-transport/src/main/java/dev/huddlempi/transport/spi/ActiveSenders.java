package dev.huddlempi.transport.spi;

/**
 * The ranks of its own job whose links a rank has to poll. A sender adds itself with its first
 * frame, and the receiver removes it when it has been idle, so idle ranks cost a message nothing.
 */
public interface ActiveSenders {
  /** What {@link #next} returns after the last sender. */
  int NONE = -1;

  /** Whether a sender has added itself since this last returned true. */
  boolean takeChange();

  /** The lowest active rank from a given one on, or {@link #NONE}. */
  int next(int fromRank);

  /** A frame sent before this call is on the link after it; a later frame adds the sender again. */
  void remove(int rank);
}
