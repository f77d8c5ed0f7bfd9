package dev.huddlempi.runtime.rma;

/**
 * A request to a window's owner: longs, then the operand.
 *
 * <pre>
 *  | action | wants result | low | high | runs | offset, length of each run ... | operand ... |
 * </pre>
 *
 * A long transfer takes several requests. Each has the bounds of the whole, so that the owner
 * refuses all or none. Replies come in the order of the requests. An origin limits the bytes of the
 * requests and replies that it has under way, since the owner may have to hold them all.
 */
public final class WindowProtocol {
  static final int REQUEST_TAG = 0;
  static final int REPLY_TAG = 1;
  static final int GRANT_TAG = 2;
  static final int POST_TAG = 3;
  static final int COMPLETE_TAG = 4;

  /** Answered with the bounds of the first request refused since the last time, or with nothing. */
  static final int FLUSH = -10;

  static final int LOCK_SHARED = -11;
  static final int LOCK_EXCLUSIVE = -12;

  /** Answered like a flush. */
  static final int UNLOCK = -13;

  /** Answered with nothing, which tells the origin that its earlier requests have been served. */
  static final int ACKNOWLEDGE = -14;

  static final int ACTION = 0;
  static final int WANTS_RESULT = 1;
  static final int LOW = 2;
  static final int HIGH = 3;
  static final int RUNS = 4;
  static final int HEADER_LONGS = 5;

  private WindowProtocol() {}

  /** What a peer has yet to do, in the program's terms, while a message with this tag is due. */
  public static String describeAwaited(int tag) {
    return switch (tag) {
      case POST_TAG -> "call post";
      case COMPLETE_TAG -> "call complete";
      default -> "serve an access";
    };
  }
}
