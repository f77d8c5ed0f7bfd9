package dev.huddlempi.transport;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.memory.Addresses;
import dev.huddlempi.transport.memory.RawCopy;
import org.jspecify.annotations.Nullable;

/** A message that came before any receive for it. */
public final class Arrival implements Sink {
  private static final byte[] NO_BYTES = {};

  final MatchQueue.Entry<Arrival> entry = new MatchQueue.Entry<>(this);
  final Inbound origin;
  final int id;
  final long bytes;
  final long stamp;

  /** Null while the sender keeps the payload. */
  final byte @Nullable [] payload;

  int received;

  /** The credit that goes back to the sender when a receive takes this message. */
  final int charge;

  Arrival(Inbound origin, Frame frame, int charge) {
    this.origin = origin;
    this.charge = charge;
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

  public <S> S outcome(Receive.Outcome<S> factory) {
    return factory.of(entry.source, entry.tag, bytes, stamp);
  }

  Inspection.Held describe() {
    return new Inspection.Held(entry.context, origin.processId(), entry.source, entry.tag, stamp);
  }
}
