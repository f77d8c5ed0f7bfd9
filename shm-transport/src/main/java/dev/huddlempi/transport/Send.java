package dev.huddlempi.transport;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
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
    /** Its payload is leaving. */
    FLOWING
  }

  final Frame envelope = new Frame();
  Region data = Regions.EMPTY;
  long sent;
  Stage stage = Stage.QUEUED;
  private @Nullable Outbound route;

  Send() {}

  void prepare(Outbound outbound, Region payload) {
    reopen();
    route = outbound;
    data = payload;
    sent = 0;
    stage = Stage.QUEUED;
  }

  @Override
  void cancel() {
    if (!isMet()) {
      requireNonNull(route).cancel(this);
    }
  }
}
