package dev.huddlempi;

/** How two groups or communicators compare. */
public enum Similarity {
  /** The same communicator, or groups with the same members in the same order. */
  IDENTICAL,
  /** Different communicators over identical groups. */
  CONGRUENT,
  /** The same members in another order. */
  SIMILAR,
  UNEQUAL
}
