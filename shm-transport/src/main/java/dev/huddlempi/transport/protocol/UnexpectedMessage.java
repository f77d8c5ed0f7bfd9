package dev.huddlempi.transport.protocol;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.unsafe.Addresses;
import dev.huddlempi.transport.unsafe.RawCopy;
import org.jspecify.annotations.Nullable;

/** A message that came before any receive for it. */
public final class UnexpectedMessage implements PayloadSink {
  private static final byte[] NO_BYTES = {};

  final MatchQueue.Entry<UnexpectedMessage> entry = new MatchQueue.Entry<>(this);
  public final ReceiveProtocol origin;
  public final int id;
  final long bytes;
  final long stamp;

  /** Null for a request to send, whose payload is still at the sender. */
  final byte @Nullable [] payload;

  int received;

  /** The credit that goes back to the sender when a receive takes this message. */
  final int creditHeld;

  /** What a report needs to know of the message. */
  public record Envelope(long context, int processId, int source, int tag, long stamp) {}

  UnexpectedMessage(ReceiveProtocol origin, Frame frame, int creditHeld) {
    this.origin = origin;
    this.creditHeld = creditHeld;
    id = frame.id;
    bytes = frame.total;
    stamp = frame.stamp;
    payload = frame.kind != Frame.EAGER ? null : bytes == 0 ? NO_BYTES : new byte[(int) bytes];
    entry.set(frame.context, frame.source, frame.tag);
  }

  @Override
  public boolean fill(long address, int length) {
    RawCopy.copy(null, address, requireNonNull(payload), Addresses.BYTES + received, length);
    received += length;
    return received == bytes;
  }

  public int tag() {
    return entry.tag;
  }

  public <S> S outcome(Receive.Outcome<S> factory) {
    return factory.of(entry.source, entry.tag, bytes, stamp);
  }

  public Envelope envelope() {
    return new Envelope(entry.context, origin.processId(), entry.source, entry.tag, stamp);
  }
}
