package dev.huddlempi.transport;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.link.FrameWriter;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Everything that a rank sends to one peer, and what still waits for room. */
final class Outbound {
  /** Lets two ranks that stream to each other turn to reading before either runs out of room. */
  private static final int PARTS_PER_TURN = 4;

  private static final int LONG_BACKLOG = 1024;
  private static final int SENDS_PER_PAUSE = 64;

  private static final int SCATTERED_PART_BYTES = 2048;
  private static final int SCATTERED_PARTS = 8;

  private final Endpoint endpoint;
  private final FrameWriter writer;
  private final Frame scratch = new Frame();

  /** Envelopes leave in this order, so that no message overtakes another. */
  private final ArrayDeque<Send> backlog = new ArrayDeque<>(0);

  private final ArrayDeque<Frame> controls = new ArrayDeque<>(0);
  private final ArrayDeque<Send> cleared = new ArrayDeque<>(0);

  /**
   * By id. Ids are consecutive and HashMap does not scramble them, so a long table stays in cache.
   */
  private final Map<Integer, Send> announced = new HashMap<>();

  private long credit;
  private int nextId;
  private boolean blocked;

  Outbound(Endpoint endpoint, FrameWriter writer, long credit) {
    this.endpoint = endpoint;
    this.writer = writer;
    this.credit = credit;
  }

  /** Sends a message as one frame, now or not at all. */
  boolean trySend(
      long context,
      int source,
      int tag,
      long stamp,
      @Nullable Object base,
      long address,
      long bytes) {
    long left = credit - Credit.cost(bytes);
    // A whole message has no id, by which a trace could pair it with its receive.
    if (Tracing.ON
        || blocked
        || left < 0
        || !writer.sendWhole(context, source, tag, stamp, base, address, bytes)) {
      return false;
    }
    credit = left;
    return true;
  }

  void start(Send send, long context, int source, int tag, long stamp, boolean synchronous) {
    long bytes = send.data.bytes();
    boolean eager = !synchronous && bytes <= Link.EAGER_BYTES && hasCredit(bytes);
    if (eager) {
      credit -= Credit.cost(bytes);
    }

    Frame envelope = send.envelope;
    envelope.kind = eager ? Frame.EAGER : Frame.ANNOUNCE;
    envelope.id = nextId++;
    envelope.context = context;
    envelope.source = source;
    envelope.tag = tag;
    envelope.stamp = stamp;
    envelope.total = bytes;
    backlog.add(send);
    flush();
  }

  boolean hasCredit(long messageBytes) {
    return credit >= Credit.cost(messageBytes);
  }

  void sendControl(int kind, int id, long total) {
    if (blocked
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

  void onClear(int id) {
    Send send = answered(id);
    send.stage = Send.Stage.CLEARED;
    if (send.data.bytes() == 0) {
      send.complete(endpoint);
    } else {
      cleared.add(send);
      setBlocked(true);
    }
  }

  void onWithdrawn(int id) {
    answered(id).completeCancelled(endpoint);
  }

  private Send answered(int id) {
    endpoint.engine().countTransfer(-1);
    return requireNonNull(announced.remove(id));
  }

  void cancel(Send send) {
    if (send.stage == Send.Stage.QUEUED) {
      backlog.remove(send);
      if (send.envelope.kind == Frame.EAGER) {
        credit += Credit.cost(send.data.bytes());
      }
      send.completeCancelled(endpoint);
    } else if (send.stage == Send.Stage.ANNOUNCED) {
      sendControl(Frame.WITHDRAW, send.envelope.id, 0);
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
    setBlocked(!(controls.isEmpty() && backlog.isEmpty() && cleared.isEmpty()));
    return moved;
  }

  private boolean sendNextFrame(ArrayDeque<Send> queue) {
    Send send = queue.element();
    Frame frame =
        send.stage == Send.Stage.QUEUED
            ? send.envelope
            : control(scratch, Frame.DATA, send.envelope.id, 0);
    boolean announcing = frame.kind == Frame.ANNOUNCE;
    long taken =
        send.stage == Send.Stage.CLEARED
                && writer.sendsDirectly(send.data, send.sent)
                && !endpoint.engine().isFilling()
            ? writer.sendDirectly(
                control(scratch, Frame.DIRECT, send.envelope.id, 0), send.data, send.sent)
            : writer.send(
                frame,
                send.data,
                send.sent,
                announcing ? 0 : Math.min(partBytes(send.data), send.data.bytes() - send.sent));
    if (taken == FrameWriter.FULL) {
      return false;
    }
    send.sent += taken;
    if (send.stage == Send.Stage.QUEUED) {
      send.stage = announcing ? Send.Stage.ANNOUNCED : Send.Stage.FLOWING;
    }
    if (announcing) {
      announced.put(frame.id, queue.remove());
      endpoint.engine().countTransfer(1);
    } else if (send.sent == send.data.bytes()) {
      queue.remove().complete(endpoint);
    }
    return true;
  }

  /**
   * Gathering scattered data is slow, so even short messages gain if the receiver can start early.
   */
  private static long partBytes(Region data) {
    return data.isContiguous()
        ? Long.MAX_VALUE
        : Math.max(SCATTERED_PART_BYTES, data.bytes() / SCATTERED_PARTS);
  }

  private void setBlocked(boolean now) {
    if (blocked != now) {
      blocked = now;
      endpoint.engine().setBlocked(this, now);
    }
  }

  /** Whether frames wait to leave. */
  boolean isBlocked() {
    return blocked;
  }

  /**
   * Whether the next send should give the peer a moment. Every send in the backlog takes memory,
   * and a peer that collects garbage would otherwise let it grow by hundreds of thousands.
   */
  boolean isFarAhead() {
    return backlog.size() >= LONG_BACKLOG && backlog.size() % SENDS_PER_PAUSE == 0;
  }

  boolean isIdle() {
    return !blocked && announced.isEmpty();
  }

  void explain(List<Need> needs) {
    backlog.forEach(send -> send.explain(needs));
    announced.values().forEach(send -> send.explain(needs));
  }
}
