package dev.huddlempi.transport;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.segment.Whereabouts;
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
    /** Its envelope has left, and its payload waits for a matching receive. */
    ANNOUNCED,
    /** Its payload is leaving unasked. */
    FLOWING,
    /** Its payload is leaving for a receive that has matched. */
    CLEARED
  }

  final Frame envelope = new Frame();
  Region data = Regions.EMPTY;
  long sent;
  Stage stage = Stage.QUEUED;
  private @Nullable Channel channel;
  private int destination;

  Send() {}

  void prepare(Channel via, int to, Region payload) {
    reopen();
    channel = via;
    destination = to;
    data = payload;
    sent = 0;
    stage = Stage.QUEUED;
  }

  @Override
  void cancel() {
    if (!isMet()) {
      requireNonNull(channel).outbound(destination).cancel(this);
    }
  }

  @Override
  public void explain(List<Need> needs) {
    if (!isMet()) {
      needs.add(
          new Need(
              Whereabouts.Verb.RECEIVE, requireNonNull(channel), destination, envelope.tag, ""));
    }
  }
}
