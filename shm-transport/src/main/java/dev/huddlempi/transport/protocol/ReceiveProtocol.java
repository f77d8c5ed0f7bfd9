package dev.huddlempi.transport.protocol;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameReader;
import dev.huddlempi.transport.spi.Link;
import dev.huddlempi.transport.unsafe.Addresses;
import dev.huddlempi.transport.unsafe.RawCopy;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The receiving half of the protocol with one peer. It matches each eager message and each request
 * to send against the posted receives, and queues it as unexpected if none matches; {@link
 * Receive#post} does the same for a receive that comes later. A matched request to send is answered
 * with a clear to send.
 */
public final class ReceiveProtocol {
  /** Credit goes back in a few large portions, so that most messages cause no frame in reply. */
  private static final int RETURNS_PER_CREDIT = 8;

  private final ProtocolState state;
  private final Link link;
  private final FrameReader reader;
  private final SendProtocol sendProtocol;
  private final long returnAtBytes;

  /** The messages whose payload is still to come, by id. */
  private final Map<Integer, PayloadSink> unfinished = new HashMap<>();

  private int receivesFilling;
  private long creditToReturn;

  public ReceiveProtocol(
      ProtocolState state, Link link, SendProtocol sendProtocol, long initialCredit) {
    this.link = link;
    reader = link.reader();
    this.state = state;
    this.sendProtocol = sendProtocol;
    returnAtBytes = initialCredit / RETURNS_PER_CREDIT;
  }

  public void onFrame(Frame frame) {
    if (frame.kind == Frame.EAGER) {
      onEager(frame);
    } else if (frame.kind == Frame.REQUEST_TO_SEND) {
      onRequestToSend(frame);
    } else {
      onOtherFrame(frame);
    }
  }

  private void onEager(Frame frame) {
    PayloadSink sink = match(frame);
    if (sink != null) {
      returnCredit(FlowControl.cost(frame.total));
    } else {
      int creditHeld = (int) FlowControl.cost(frame.total);
      if (state.unexpected.held() < FlowControl.FREE_ENVELOPES) {
        creditHeld -= FlowControl.ENVELOPE_BYTES;
        returnCredit(FlowControl.ENVELOPE_BYTES);
      }
      if (state.probes.isEmpty() && state.unexpected.tryPack(this, frame, creditHeld)) {
        return;
      }
      sink = queueUnexpected(frame, creditHeld);
    }
    if (!sink.fill(frame.payloadAddress, frame.payloadBytes)) {
      expectPayload(frame.id, sink);
    }
  }

  private void onRequestToSend(Frame frame) {
    Receive receive = match(frame);
    expectPayload(frame.id, receive == null ? queueUnexpected(frame, 0) : receive);
    if (receive != null) {
      sendClearToSend(frame.id, receive);
    }
  }

  private void onOtherFrame(Frame frame) {
    switch (frame.kind) {
      case Frame.DATA -> {
        if (requireNonNull(unfinished.get(frame.id))
            .fill(frame.payloadAddress, frame.payloadBytes)) {
          finish(frame.id);
        }
      }
      case Frame.ZERO_COPY -> {
        if (((Receive) requireNonNull(unfinished.get(frame.id)))
            .fillZeroCopy(reader, frame.payloadBytes)) {
          finish(frame.id);
        }
      }
      case Frame.CANCEL -> {
        if (unfinished.get(frame.id) instanceof UnexpectedMessage message
            && message.entry.isQueued()) {
          state.unexpected.remove(message.entry);
          finish(frame.id);
          sendProtocol.sendControl(Frame.CANCELLED, frame.id, 0);
        }
      }
      case Frame.CLEAR_TO_SEND -> sendProtocol.onClearToSend(frame.id);
      case Frame.CREDIT -> sendProtocol.onCredit(frame.total);
      case Frame.CANCELLED -> sendProtocol.onCancelled(frame.id);
      default ->
          throw new IllegalStateException("a peer sent a frame of unknown kind " + frame.kind);
    }
  }

  private @Nullable Receive match(Frame frame) {
    Receive receive = state.posted.take(frame.context, frame.source, frame.tag);
    if (receive != null) {
      receive.match(frame.source, frame.tag, frame.total, frame.stamp, frame.id);
    }
    return receive;
  }

  private UnexpectedMessage queueUnexpected(Frame frame, int creditHeld) {
    UnexpectedMessage message = new UnexpectedMessage(this, frame, creditHeld);
    state.unexpected.addLast(message);
    Probe.offer(state.probes, message.entry);
    return message;
  }

  /** Gives a message that has left the unexpected queue to its receive. */
  void deliver(UnexpectedMessage message, Receive receive) {
    receive.match(
        message.entry.source, message.entry.tag, message.bytes, message.stamp, message.id);
    if (message.payload == null) {
      expectPayload(message.id, receive);
      sendClearToSend(message.id, receive);
    } else {
      if (!receive.fill(Regions.of(message.payload), message.received)) {
        expectPayload(message.id, receive);
      }
      returnCredit(message.creditHeld);
    }
  }

  /**
   * Copies an unexpected message to memory and dequeues it. Returns null, and does nothing, unless
   * the whole message has arrived and fits.
   */
  public <S> @Nullable S takeWhole(
      UnexpectedMessage message,
      @Nullable Object base,
      long address,
      long room,
      Receive.Outcome<S> outcome) {
    if (message.payload == null || message.received < message.bytes || message.bytes > room) {
      return null;
    }
    state.unexpected.remove(message.entry);
    RawCopy.copy(message.payload, Addresses.BYTES, base, address, message.bytes);
    returnCredit(message.creditHeld);
    return message.outcome(outcome);
  }

  /**
   * Copies the link's next frame to memory. Returns null, and does nothing, unless that frame is a
   * whole message that matches and fits.
   */
  public <S> @Nullable S takeWhole(
      long context,
      int tag,
      @Nullable Object base,
      long address,
      long room,
      Receive.Outcome<S> outcome) {
    Frame frame = reader.peek();
    if (frame == null
        || frame.kind != Frame.EAGER
        || frame.payloadBytes != frame.total
        || frame.total > room
        || frame.context != context
        || (frame.tag != tag && tag != MatchingContext.ANY)) {
      return null;
    }
    RawCopy.copy(null, frame.payloadAddress, base, address, frame.total);
    reader.consume();
    returnCredit(FlowControl.cost(frame.total));
    return outcome.of(frame.source, frame.tag, frame.total, frame.stamp);
  }

  private void sendClearToSend(int id, Receive receive) {
    if (Scheduling.ON) {
      Scheduling.scheduler().clearing(link.processId(), id);
    }
    sendProtocol.sendControl(Frame.CLEAR_TO_SEND, id, 0);
    // An empty message has no payload to wait for, so it is complete already.
    if (receive.fill(Regions.EMPTY, 0)) {
      finish(id);
    }
  }

  private void expectPayload(int id, PayloadSink sink) {
    if (unfinished.put(id, sink) == null) {
      state.unfinishedTransfers++;
    }
    countFilling(sink, 1);
  }

  private void finish(int id) {
    countFilling(requireNonNull(unfinished.remove(id)), -1);
    state.unfinishedTransfers--;
  }

  private void countFilling(PayloadSink sink, int change) {
    if (sink instanceof Receive) {
      receivesFilling += change;
      state.receivesFilling += change;
    }
  }

  private void returnCredit(long credit) {
    creditToReturn += credit;
    if (creditToReturn >= returnAtBytes) {
      sendProtocol.sendControl(Frame.CREDIT, 0, creditToReturn);
      creditToReturn = 0;
    }
  }

  int processId() {
    return link.processId();
  }

  /** Whether a matched message is still to come in part. */
  public boolean isFilling() {
    return receivesFilling > 0;
  }
}
