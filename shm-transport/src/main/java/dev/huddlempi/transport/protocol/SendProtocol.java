package dev.huddlempi.transport.protocol;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameWriter;
import dev.huddlempi.transport.spi.Link;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sending half of the protocol with one peer. A message of up to {@link Link#EAGER_BYTES} is
 * sent eagerly, if there is credit for it. Any other takes the rendezvous: a request to send goes
 * first, and the payload follows once {@link ReceiveProtocol} has answered with a clear to send.
 */
public final class SendProtocol {
  /**
   * A flush sends this many parts of a payload at most, so that two ranks that stream to each other
   * turn to reading before either runs out of room.
   */
  private static final int PARTS_PER_TURN = 4;

  private static final int LONG_BACKLOG = 1024;
  private static final int SENDS_PER_PAUSE = 64;

  private static final int SCATTERED_PART_BYTES = 2048;
  private static final int SCATTERED_PARTS = 8;

  private final ProtocolState state;
  private final FrameWriter writer;
  private final Frame scratch = new Frame();

  /** Envelopes leave in this order, so that no message overtakes another. */
  private final ArrayDeque<Send> backlog = new ArrayDeque<>(0);

  private final ArrayDeque<Frame> controls = new ArrayDeque<>(0);

  /** The sends that have got their clear to send, and have payload left. */
  private final ArrayDeque<Send> cleared = new ArrayDeque<>(0);

  /**
   * The sends that wait for a clear to send, by id. HashMap keeps consecutive ids close together,
   * so even a long table stays in the cache.
   */
  private final Map<Integer, Send> requested = new HashMap<>();

  private long credit;
  private int nextId;
  private boolean backlogged;

  public SendProtocol(ProtocolState state, FrameWriter writer, long credit) {
    this.state = state;
    this.writer = writer;
    this.credit = credit;
  }

  /** Sends a message as one frame, now or not at all. */
  public boolean trySend(
      long context,
      int source,
      int tag,
      long stamp,
      @Nullable Object base,
      long address,
      long bytes) {
    long left = credit - FlowControl.cost(bytes);
    // A trace pairs a send with its receive by the message's id, which a single frame lacks.
    if (Tracing.ON
        || backlogged
        || left < 0
        || !writer.sendWhole(context, source, tag, stamp, base, address, bytes)) {
      return false;
    }
    credit = left;
    return true;
  }

  public void start(
      Send send,
      MatchingContext via,
      int to,
      Region data,
      int tag,
      long stamp,
      boolean synchronous) {
    send.prepare(this, via, to, data);
    long bytes = data.bytes();
    boolean eager = !synchronous && bytes <= Link.EAGER_BYTES && hasCredit(bytes);
    if (eager) {
      credit -= FlowControl.cost(bytes);
    }

    Frame envelope = send.envelope;
    envelope.kind = eager ? Frame.EAGER : Frame.REQUEST_TO_SEND;
    envelope.id = nextId++;
    envelope.context = via.context;
    envelope.source = via.rank;
    envelope.tag = tag;
    envelope.stamp = stamp;
    envelope.total = bytes;
    if (Scheduling.ON) {
      Scheduling.scheduler().sending(via, to, envelope);
    }
    backlog.add(send);
    flush();
    if (via.isTraced()) {
      Tracing.tracer().sent(via, to, tag, bytes, envelope.id);
      if (!eager) {
        Tracing.tracer().awaitsReceive();
      }
    }
  }

  public boolean hasCredit(long messageBytes) {
    return credit >= FlowControl.cost(messageBytes);
  }

  void sendControl(int kind, int id, long total) {
    if (backlogged
        || writer.send(control(scratch, kind, id, total), Regions.EMPTY, 0, 0)
            == FrameWriter.FULL) {
      controls.add(control(new Frame(), kind, id, total));
      flush();
    }
  }

  private static Frame control(Frame frame, int kind, int id, long total) {
    frame.kind = kind;
    frame.id = id;
    frame.total = total;
    return frame;
  }

  void onCredit(long bytes) {
    credit += bytes;
  }

  void onClearToSend(int id) {
    Send send = answered(id);
    send.stage = Send.Stage.SENDING_RENDEZVOUS;
    if (send.data.bytes() == 0) {
      send.complete(state);
    } else {
      cleared.add(send);
      setBacklogged(true);
    }
  }

  void onCancelled(int id) {
    answered(id).completeCancelled(state);
  }

  private Send answered(int id) {
    state.unfinishedTransfers--;
    return requireNonNull(requested.remove(id));
  }

  void cancel(Send send) {
    if (send.stage == Send.Stage.QUEUED) {
      backlog.remove(send);
      if (send.envelope.kind == Frame.EAGER) {
        credit += FlowControl.cost(send.data.bytes());
      }
      send.completeCancelled(state);
    } else if (send.stage == Send.Stage.REQUESTED) {
      sendControl(Frame.CANCEL, send.envelope.id, 0);
    }
  }

  /** Sends what there is room for, and returns whether anything left. */
  boolean flush() {
    boolean moved = false;
    while (!controls.isEmpty()
        && writer.send(controls.peek(), Regions.EMPTY, 0, 0) != FrameWriter.FULL) {
      controls.remove();
      moved = true;
    }
    while (!backlog.isEmpty() && sendNextFrame(backlog)) {
      moved = true;
    }
    for (int part = 0;
        part < PARTS_PER_TURN && !cleared.isEmpty() && sendNextFrame(cleared);
        part++) {
      moved = true;
    }
    setBacklogged(!(controls.isEmpty() && backlog.isEmpty() && cleared.isEmpty()));
    return moved;
  }

  private boolean sendNextFrame(ArrayDeque<Send> queue) {
    Send send = queue.element();
    Frame frame =
        send.stage == Send.Stage.QUEUED
            ? send.envelope
            : control(scratch, Frame.DATA, send.envelope.id, 0);
    boolean requesting = frame.kind == Frame.REQUEST_TO_SEND;
    long taken =
        send.stage == Send.Stage.SENDING_RENDEZVOUS
                && writer.canSendZeroCopy(send.data, send.sent)
                && state.receivesFilling == 0
            ? writer.sendZeroCopy(
                control(scratch, Frame.ZERO_COPY, send.envelope.id, 0), send.data, send.sent)
            : writer.send(
                frame,
                send.data,
                send.sent,
                requesting ? 0 : Math.min(partBytes(send.data), send.data.bytes() - send.sent));
    if (taken == FrameWriter.FULL) {
      return false;
    }
    send.sent += taken;
    if (send.stage == Send.Stage.QUEUED) {
      send.stage = requesting ? Send.Stage.REQUESTED : Send.Stage.SENDING_EAGER;
    }
    if (requesting) {
      requested.put(frame.id, queue.remove());
      state.unfinishedTransfers++;
    } else if (send.sent == send.data.bytes()) {
      queue.remove().complete(state);
    }
    return true;
  }

  /**
   * The largest part to send at once. Packing scattered data is slow, so it goes in small parts,
   * which the receiver can unpack meanwhile.
   */
  private static long partBytes(Region data) {
    return data.isContiguous()
        ? Long.MAX_VALUE
        : Math.max(SCATTERED_PART_BYTES, data.bytes() / SCATTERED_PARTS);
  }

  private void setBacklogged(boolean now) {
    if (backlogged != now) {
      backlogged = now;
      state.setBacklogged(this, now);
    }
  }

  /** Whether frames wait to leave. */
  public boolean hasQueuedFrames() {
    return backlogged;
  }

  /**
   * Whether the caller should pause for the peer to catch up. Every send in the backlog takes
   * memory, and one garbage collection at the peer could otherwise let hundreds of thousands pile
   * up.
   */
  public boolean hasLongBacklog() {
    return backlog.size() >= LONG_BACKLOG && backlog.size() % SENDS_PER_PAUSE == 0;
  }

  public boolean isIdle() {
    return !backlogged && requested.isEmpty();
  }

  public void explain(List<WaitDependency> needs) {
    backlog.forEach(send -> send.explain(needs));
    requested.values().forEach(send -> send.explain(needs));
  }
}
