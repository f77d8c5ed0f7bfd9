package dev.huddlempi.simulator.protocol;

/** What the coordinator wants of all ranks. The control file stores the ordinal. */
public enum Mode {
  /** Timing decides, as in an ordinary run. */
  FREE,
  /** A standard send waits for its receive, and a collective for all ranks. */
  UNBUFFERED,
  /** Sends and collectives return as early as they can. */
  BUFFERED,
  /** Messages arrive when the network model says. */
  SIMULATED,
  /** There will be no further run. */
  ENDED;

  public boolean isScheduled() {
    return this != FREE && this != ENDED;
  }
}
