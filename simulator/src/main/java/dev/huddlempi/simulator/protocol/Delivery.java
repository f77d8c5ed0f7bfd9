package dev.huddlempi.simulator.protocol;

/**
 * What reaches a rank in a simulation, at a virtual time in nanoseconds.
 *
 * @param id the message's number between its two ranks
 */
public record Delivery(Kind kind, int from, int id, double time) {
  /** The control file stores the ordinal. */
  public enum Kind {
    /** A message has arrived; of one that awaits a match, only the envelope. */
    MESSAGE,
    /** The data of a message that awaited a match has arrived. */
    PAYLOAD,
    /** A message of this rank's that awaited a match has arrived whole. Its real bytes move now. */
    MATCH,
    /** All that arrives up to the time that this rank has asked for has been delivered. */
    TIME
  }
}
