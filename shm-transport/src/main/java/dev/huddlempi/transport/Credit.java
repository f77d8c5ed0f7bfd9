package dev.huddlempi.transport;

/**
 * How much a receiver holds unasked for one sender. A sender that has used it up announces its
 * messages and keeps their payload.
 *
 * <p>A message costs its size and its envelope. The receiver gives the envelope's part back at once
 * while it holds few enough messages, so that the allowance counts the program's own bytes.
 */
final class Credit {

  /** About what the record of a held message takes on the heap. */
  static final int ENVELOPE_BYTES = 160;

  private static final long ALL_SENDERS_BYTES = 64L << 20;
  static final long LEAST_BYTES = 1L << 20;

  /** So many envelopes take a quarter of the heap. */
  static final long FREE_ENVELOPES = Runtime.getRuntime().maxMemory() / 4 / ENVELOPE_BYTES;

  private Credit() {}

  static long allowance(int ranks) {
    return Math.max(LEAST_BYTES, ALL_SENDERS_BYTES / Math.max(2, ranks));
  }

  static long cost(long messageBytes) {
    return messageBytes + ENVELOPE_BYTES;
  }
}
