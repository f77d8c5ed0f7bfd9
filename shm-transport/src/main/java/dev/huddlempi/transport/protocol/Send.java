package dev.huddlempi.transport.protocol;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.segment.AwaitedAction;
import dev.huddlempi.transport.spi.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A message on its way out. */
public final class Send extends Operation {
  /** Stands for every send that left within its call. */
  public static final Send SENT = new Send();

  static {
    SENT.markDone();
  }

  enum Stage {
    /** Its envelope waits for room. */
    QUEUED,
    /** The request to send has left, and the payload waits for a clear to send. */
    REQUESTED,
    /** The payload of an eager message is leaving. */
    SENDING_EAGER,
    /** The payload is leaving after a clear to send. */
    SENDING_RENDEZVOUS
  }

  final Frame envelope = new Frame();
  public Region data = Regions.EMPTY;
  long sent;
  Stage stage = Stage.QUEUED;
  private @Nullable MatchingContext channel;
  private @Nullable SendProtocol protocol;
  private int destination;

  void prepare(SendProtocol sender, MatchingContext via, int to, Region payload) {
    reopen();
    protocol = sender;
    channel = via;
    destination = to;
    data = payload;
    sent = 0;
    stage = Stage.QUEUED;
  }

  /** Tells the tracer that the program has learnt of this send's completion. */
  public void traceCompletion() {
    if (channel != null && channel.isTraced() && !wasCancelled()) {
      Tracing.tracer()
          .sendCompleted(channel, destination, envelope.tag, envelope.total, envelope.id);
    }
  }

  @Override
  public void cancel() {
    if (!isMet()) {
      requireNonNull(protocol).cancel(this);
    }
  }

  @Override
  public void explain(List<WaitDependency> needs) {
    if (!isMet()) {
      needs.add(
          new WaitDependency(
              AwaitedAction.RECEIVE, requireNonNull(channel), destination, envelope.tag, ""));
    }
  }
}
