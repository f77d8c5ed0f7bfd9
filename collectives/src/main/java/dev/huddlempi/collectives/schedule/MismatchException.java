package dev.huddlempi.collectives.schedule;

/**
 * Ranks have called a collective with arguments that do not match. The message continues a sentence
 * that starts with the name of the call.
 */
public final class MismatchException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private static final String CALLS =
      "is %s, but rank %s called %s. All ranks of a communicator must call the same collectives in"
          + " the same order, with the same root, operation and size.";
  private static final String ORDER =
      "is collective number %s on its communicator, but for rank %s it is number %s. One of them"
          + " has skipped a collective.";
  private static final String SIZES =
      "has room for %s bytes from rank %s, which sent %s. Give each block the count that its"
          + " sender passes.";

  private final boolean truncation;

  private MismatchException(String message, boolean truncation) {
    super(message);
    this.truncation = truncation;
  }

  public static MismatchException ofCalls(long ownSignature, int peer, long peerSignature) {
    return new MismatchException(
        CALLS.formatted(Signature.describe(ownSignature), peer, Signature.describe(peerSignature)),
        false);
  }

  public static MismatchException ofOrder(int ownSequence, int peer, int peerSequence) {
    return new MismatchException(ORDER.formatted(ownSequence + 1L, peer, peerSequence + 1L), false);
  }

  public static MismatchException ofSizes(long roomBytes, int peer, long sentBytes) {
    return new MismatchException(SIZES.formatted(roomBytes, peer, sentBytes), true);
  }

  /** Whether a block was larger than its receive buffer. */
  public boolean isTruncation() {
    return truncation;
  }
}
