package dev.huddlempi.simulator.time;

import dev.huddlempi.simulator.protocol.Delivery;
import dev.huddlempi.simulator.protocol.ScheduledLink;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.FrameReader;
import dev.huddlempi.transport.spi.Link;
import dev.huddlempi.transport.unsafe.NativeMemory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The receiving end of a link in a simulation. Frames arrive at once, as usual. This keeps those of
 * a message, and each clear to send, until the coordinator says that they are due.
 */
final class DelayedFrames implements ScheduledLink.DelayingReader {
  /** Where a kept frame's payload is put for its reader. All links share it. */
  private static final long PAYLOAD_ADDRESS = NativeMemory.allocate(Link.EAGER_BYTES);

  private final FrameReader link;
  private final Map<Integer, List<Kept>> messages = new HashMap<>();
  private final Map<Integer, Kept> clearances = new HashMap<>();
  private final ArrayDeque<Kept> due = new ArrayDeque<>(0);

  private record Kept(Frame frame, Region payload) {}

  DelayedFrames(FrameReader link) {
    this.link = link;
  }

  @Override
  public boolean keepsMessages() {
    return !messages.isEmpty();
  }

  @Override
  public boolean hasInput() {
    return !due.isEmpty() || link.hasInput();
  }

  @Override
  public @Nullable Frame peek() {
    Kept next = due.peek();
    if (next != null) {
      next.payload.copyTo(0, PAYLOAD_ADDRESS, next.payload.bytes());
      return next.frame;
    }
    Frame frame = link.peek();
    while (frame != null && keep(frame)) {
      link.consume();
      frame = link.peek();
    }
    return frame;
  }

  @Override
  public void consume() {
    if (due.poll() == null) {
      link.consume();
    }
  }

  private boolean keep(Frame frame) {
    switch (frame.kind) {
      case Frame.EAGER, Frame.REQUEST_TO_SEND ->
          messages.put(frame.id, new ArrayList<>(List.of(copy(frame))));
      case Frame.CLEAR_TO_SEND -> clearances.put(frame.id, copy(frame));
      case Frame.DATA, Frame.CANCEL -> {
        List<Kept> message = messages.get(frame.id);
        return message != null && message.add(copy(frame));
      }
      default -> {
        return false;
      }
    }
    return true;
  }

  private static Kept copy(Frame frame) {
    Frame copy = new Frame();
    copy.kind = frame.kind;
    copy.id = frame.id;
    copy.total = frame.total;
    copy.context = frame.context;
    copy.source = frame.source;
    copy.tag = frame.tag;
    copy.stamp = frame.stamp;
    copy.payloadAddress = PAYLOAD_ADDRESS;
    copy.payloadBytes = frame.payloadBytes;
    Region payload = Regions.allocate(frame.payloadBytes);
    payload.copyFrom(0, frame.payloadAddress, frame.payloadBytes);
    return new Kept(copy, payload);
  }

  /** Passes on the frames of a delivery. A send that was cancelled before it left has none. */
  void release(Delivery delivery) {
    if (delivery.kind() == Delivery.Kind.MESSAGE) {
      List<Kept> frames = messages.remove(delivery.id());
      due.addAll(frames == null ? List.of() : frames);
    } else {
      Kept clearance = clearances.remove(delivery.id());
      if (clearance != null) {
        due.add(clearance);
      }
    }
  }
}
