package dev.huddlempi.simulator.protocol;

/** What is chosen. An option is a sender's rank, a request's index, or {@link #NONE}. */
public enum ChoiceKind {
  /** The sender of a wildcard receive. */
  RECEIVE,
  /** The sender of a probe, or for a nonblocking one that it fails. */
  PROBE,
  /** A probe that has failed before, and so fails again only if it has to. */
  REPEATED_PROBE,
  /** The request that a wait completes. */
  WAIT,
  /** The next request that a wait or test for some completes, or that it completes no more. */
  ONE_MORE,
  /** The request that a test completes, or that it fails. */
  TEST,
  /** A test that has failed before, and so fails again only if it has to. */
  REPEATED_TEST,
  /** When a rank gets a window's lock. The tag is 0 for an exclusive lock. */
  LOCK,
  /** When an atomic access happens. Accesses with the same tag, other than 0, commute. */
  ATOMIC;

  /** The option to fail, or to complete nothing more. */
  public static final int NONE = -2;

  /** In place of a peer or a tag. */
  public static final int ANY = Integer.MIN_VALUE;

  public boolean isOfMessage() {
    return this == RECEIVE || this == PROBE || this == REPEATED_PROBE;
  }

  /** Whether the coordinator, and not the rank, knows the options. */
  public boolean isOfWindow() {
    return this == LOCK || this == ATOMIC;
  }

  public boolean isRepeated() {
    return this == REPEATED_PROBE || this == REPEATED_TEST;
  }
}
