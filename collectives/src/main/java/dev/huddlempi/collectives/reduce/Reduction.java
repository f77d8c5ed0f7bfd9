package dev.huddlempi.collectives.reduce;

/** An operation, bound to a type. Algorithms apply it in rank order, from the left. */
public interface Reduction {
  /** What {@link #code} gives for a program's own operation. */
  int USER_CODE = 1;

  /**
   * The bytes of one element if vectors may be reduced in pieces, else 0. A program's own operation
   * gets whole vectors, because many are written as if that were promised.
   */
  int grainBytes();

  /** Tells operations and types apart, in the same way on every rank; below 1024. */
  int code();

  /** Working memory for vectors of a given size. */
  Fold newFold(long bytes);
}
