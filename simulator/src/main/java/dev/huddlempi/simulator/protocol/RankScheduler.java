package dev.huddlempi.simulator.protocol;

import static dev.huddlempi.simulator.protocol.RankControl.FILE;
import static dev.huddlempi.simulator.protocol.RankControl.RANK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.protocol.Scheduler;
import dev.huddlempi.transport.spi.ActiveSenders;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Link;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the schedulers of a rank share: their place between the transport and the control file. */
public abstract class RankScheduler implements Scheduler {
  private @Nullable Driver driver;

  /** Keeps every sender polled once it has sent, since a link may pass a frame on much later. */
  private record LastingSenders(ActiveSenders senders) implements ActiveSenders {
    @Override
    public boolean takeChange() {
      return senders.takeChange();
    }

    @Override
    public int next(int fromRank) {
      return senders.next(fromRank);
    }

    @Override
    public void remove(int rank) {}
  }

  protected abstract Link wrap(Link link, int peer);

  @Override
  public final Fabric wrap(Fabric fabric) {
    List<Link> links = new ArrayList<>();
    for (Link link : fabric.links()) {
      links.add(wrap(link, links.size()));
    }
    return new Fabric(
        fabric.rank(),
        links,
        new LastingSenders(requireNonNull(fabric.activeSenders())),
        fabric.callerDoorbell(),
        fabric.progressDoorbell(),
        fabric.heap(),
        fabric.foreignLinks(),
        fabric.load(),
        fabric.stagingBuffers());
  }

  @Override
  public final void bind(Driver endpoint) {
    driver = endpoint;
  }

  protected final Driver driver() {
    return requireNonNull(driver);
  }

  @Override
  public final boolean isActive() {
    return FILE.mode().isScheduled();
  }

  /** Only one thread may communicate, and then the hook that sends what is left at the exit. */
  protected final void checkThread(@Nullable Thread owner) {
    Thread thread = Thread.currentThread();
    if (thread != owner && !thread.getName().equals("huddle-exit")) {
      refuse("calls MPI from two threads of one rank, whose order depends on timing");
    }
  }

  @Override
  public final void refuse(String reason) {
    RankControl.tell(Event.Type.REFUSED, reason.getBytes(UTF_8));
  }

  @Override
  public final void exit() {
    FILE.setDone(RANK);
  }
}
