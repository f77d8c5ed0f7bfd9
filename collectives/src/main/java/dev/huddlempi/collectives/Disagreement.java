package dev.huddlempi.collectives;

/** Ranks have called a collective in ways that do not fit together. */
public final class Disagreement extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final boolean truncation;

  private Disagreement(String message, boolean truncation) {
    super(message);
    this.truncation = truncation;
  }

  static Disagreement ofCalls(long mine, int peer, long theirs) {
    return new Disagreement(
        "is "
            + Signature.describe(mine)
            + ", but rank "
            + peer
            + " called "
            + Signature.describe(theirs)
            + ". All ranks of a communicator must call the same collectives in the same order,"
            + " with the same root, operation and size.",
        false);
  }

  static Disagreement ofOrder(int mine, int peer, int theirs) {
    return new Disagreement(
        "is collective number "
            + (mine + 1L)
            + " on its communicator, but for rank "
            + peer
            + " it is number "
            + (theirs + 1L)
            + ". One of them has skipped a collective.",
        false);
  }

  static Disagreement ofSizes(long roomBytes, int peer, long sentBytes) {
    return new Disagreement(
        "has room for "
            + roomBytes
            + " bytes from rank "
            + peer
            + ", which sent "
            + sentBytes
            + ". Give each block the count that its sender passes.",
        true);
  }

  /** Whether a block was larger than its room. */
  public boolean isTruncation() {
    return truncation;
  }
}
