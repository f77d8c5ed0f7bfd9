package dev.huddlempi.transport;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.link.FrameReader;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.memory.Addresses;
import dev.huddlempi.transport.memory.RawCopy;
import dev.huddlempi.transport.memory.Regions;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one peer's frames into completed receives and unexpected messages. */
final class Inbound {
  /** Credit goes back in lumps, so that few messages cause a frame in reply. */
  private static final int REFUNDS_PER_ALLOWANCE = 8;

  private final Engine engine;
  private final Link link;
  private final FrameReader reader;
  private final Outbound outbound;
  private final long refundBytes;

  /** The messages whose payload is still to come, by id. */
  private final Map<Integer, Sink> open = new HashMap<>();

  private int receivesFilling;
  private long owed;

  Inbound(Engine engine, Link link, Outbound outbound, long allowance) {
    this.link = link;
    reader = link.reader();
    this.engine = engine;
    this.outbound = outbound;
    refundBytes = allowance / REFUNDS_PER_ALLOWANCE;
  }

  void onFrame(Frame frame) {
    if (frame.kind == Frame.EAGER) {
      onEager(frame);
    } else {
      onLaterFrame(frame);
    }
  }

  private void onEager(Frame frame) {
    Sink sink = match(frame);
    if (sink != null) {
      refund(Credit.cost(frame.total));
    } else {
      int charge = (int) Credit.cost(frame.total);
      if (engine.unexpected.held() < Credit.FREE_ENVELOPES) {
        charge -= Credit.ENVELOPE_BYTES;
        refund(Credit.ENVELOPE_BYTES);
      }
      if (engine.probes.isEmpty() && engine.unexpected.tryPack(this, frame, charge)) {
        return;
      }
      sink = hold(frame, charge);
    }
    if (!sink.fill(frame.payloadAddress, frame.payloadBytes)) {
      keepOpen(frame.id, sink);
    }
  }

  private void onLaterFrame(Frame frame) {
    switch (frame.kind) {
      case Frame.ANNOUNCE -> {
        Receive receive = match(frame);
        keepOpen(frame.id, receive == null ? hold(frame, 0) : receive);
        if (receive != null) {
          clear(frame.id, receive);
        }
      }
      case Frame.DATA -> {
        if (requireNonNull(open.get(frame.id)).fill(frame.payloadAddress, frame.payloadBytes)) {
          close(frame.id);
        }
      }
      case Frame.DIRECT -> {
        if (((Receive) requireNonNull(open.get(frame.id)))
            .fillDirectly(reader, frame.payloadBytes)) {
          close(frame.id);
        }
      }
      case Frame.WITHDRAW -> {
        if (open.get(frame.id) instanceof Arrival arrival && arrival.entry.isQueued()) {
          engine.unexpected.remove(arrival.entry);
          close(frame.id);
          outbound.sendControl(Frame.WITHDRAWN, frame.id, 0);
        }
      }
      case Frame.CLEAR -> outbound.onClear(frame.id);
      case Frame.CREDIT -> outbound.onCredit(frame.total);
      case Frame.WITHDRAWN -> outbound.onWithdrawn(frame.id);
      default ->
          throw new IllegalStateException("a peer sent a frame of unknown kind " + frame.kind);
    }
  }

  private @Nullable Receive match(Frame frame) {
    Receive receive = engine.posted.take(frame.context, frame.source, frame.tag);
    if (receive != null) {
      receive.match(frame.source, frame.tag, frame.total, frame.stamp, frame.id);
    }
    return receive;
  }

  private Arrival hold(Frame frame, int charge) {
    Arrival arrival = new Arrival(this, frame, charge);
    engine.unexpected.addLast(arrival);
    Probe.offer(engine.probes, arrival.entry);
    return arrival;
  }

  /** Gives a message that has left the unexpected queue to its receive. */
  void deliver(Arrival arrival, Receive receive) {
    receive.match(
        arrival.entry.source, arrival.entry.tag, arrival.bytes, arrival.stamp, arrival.id);
    if (arrival.payload == null) {
      keepOpen(arrival.id, receive);
      clear(arrival.id, receive);
    } else {
      if (!receive.fill(Regions.of(arrival.payload), arrival.received)) {
        keepOpen(arrival.id, receive);
      }
      refund(arrival.charge);
    }
  }

  /** Copies a held message to memory and drops it, or returns null unless it is here and fits. */
  <S> @Nullable S takeWhole(
      Arrival arrival, @Nullable Object base, long address, long room, Receive.Outcome<S> outcome) {
    if (arrival.payload == null || arrival.received < arrival.bytes || arrival.bytes > room) {
      return null;
    }
    engine.unexpected.remove(arrival.entry);
    RawCopy.copy(arrival.payload, Addresses.BYTES, base, address, arrival.bytes);
    refund(arrival.charge);
    return arrival.outcome(outcome);
  }

  /**
   * Copies the link's next frame to memory, or returns null unless it is whole, matches and fits.
   */
  <S> @Nullable S takeWhole(
      long context,
      int tag,
      @Nullable Object base,
      long address,
      long room,
      Receive.Outcome<S> outcome) {
    Frame frame = reader.takeWhole(context, tag, base, address, room);
    if (frame == null) {
      return null;
    }
    refund(Credit.cost(frame.total));
    return outcome.of(frame.source, frame.tag, frame.total, frame.stamp);
  }

  private void clear(int id, Receive receive) {
    outbound.sendControl(Frame.CLEAR, id, 0);
    if (receive.fill(Regions.EMPTY, 0)) {
      close(id);
    }
  }

  private void keepOpen(int id, Sink sink) {
    if (open.put(id, sink) == null) {
      engine.countTransfer(1);
    }
    if (sink instanceof Receive) {
      countFilling(1);
    }
  }

  private void close(int id) {
    if (open.remove(id) instanceof Receive) {
      countFilling(-1);
    }
    engine.countTransfer(-1);
  }

  private void countFilling(int change) {
    receivesFilling += change;
    engine.countFilling(change);
  }

  private void refund(long credit) {
    owed += credit;
    if (owed >= refundBytes) {
      outbound.sendControl(Frame.CREDIT, 0, owed);
      owed = 0;
    }
  }

  int processId() {
    return link.processId();
  }

  /** Whether a matched message is still to come in part. */
  boolean isFilling() {
    return receivesFilling > 0;
  }
}
