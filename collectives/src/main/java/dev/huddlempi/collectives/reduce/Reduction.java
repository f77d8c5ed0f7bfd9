package dev.huddlempi.collectives.reduce;

/** A reduction operation for one datatype. Algorithms apply it from the left, in rank order. */
public interface Reduction {
  /** The {@link #code} of every user-defined operation. */
  int USER_CODE = 1;

  /**
   * The size of one element if a vector may be split between elements and reduced in pieces, else
   * 0. User-defined operations get whole vectors, because many are written to rely on that.
   */
  int splitUnitBytes();

  /** A number below 1024 that identifies the operation and type, the same on every rank. */
  int code();

  /** Allocates the working memory to reduce vectors of the given size. */
  Fold newFold(long bytes);
}
