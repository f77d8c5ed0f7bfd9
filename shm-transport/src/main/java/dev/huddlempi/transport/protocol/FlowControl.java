package dev.huddlempi.transport.protocol;

/**
 * Limits how many bytes of unexpected eager messages a receiver holds for one sender. A sender that
 * has used up this credit takes the rendezvous for every message, and so keeps the payloads itself.
 *
 * <p>A message costs its size plus {@link #ENVELOPE_BYTES}. While the receiver holds few messages
 * it refunds the second part at once, so that the limit counts the program's own bytes.
 */
public final class FlowControl {

  /** About what an {@link UnexpectedMessage} takes on the heap, without its payload. */
  static final int ENVELOPE_BYTES = 160;

  private static final long ALL_SENDERS_BYTES = 64L << 20;
  public static final long LEAST_BYTES = 1L << 20;

  /** How many unexpected messages cost no credit for their envelopes: a quarter of the heap. */
  static final long FREE_ENVELOPES = Runtime.getRuntime().maxMemory() / 4 / ENVELOPE_BYTES;

  private FlowControl() {}

  public static long initialCredit(int ranks) {
    return Math.max(LEAST_BYTES, ALL_SENDERS_BYTES / Math.max(2, ranks));
  }

  static long cost(long messageBytes) {
    return messageBytes + ENVELOPE_BYTES;
  }
}
