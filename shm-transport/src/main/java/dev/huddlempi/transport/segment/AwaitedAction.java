package dev.huddlempi.transport.segment;

/** What a peer has to do before a waiting rank can go on. Deadlock reports are made from it. */
public enum AwaitedAction {
  /** The peer has to send a message. */
  SEND,
  /** The peer has to receive a message. */
  RECEIVE,
  /** The peer has to call the same collective. */
  JOIN,
  /** The peer has to do its part of an operation on a window, a file or a partitioned transfer. */
  ACT,
  /** Whichever rank holds a lock on the peer's window has to release it. */
  UNLOCK
}
