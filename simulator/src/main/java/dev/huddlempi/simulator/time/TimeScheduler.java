package dev.huddlempi.simulator.time;

import static dev.huddlempi.simulator.protocol.RankControl.FILE;
import static dev.huddlempi.simulator.protocol.RankControl.RANK;
import static dev.huddlempi.simulator.protocol.RankControl.tell;
import static java.lang.Double.doubleToLongBits;
import static java.util.Objects.requireNonNull;

import dev.huddlempi.launcher.rank.RankProcess;
import dev.huddlempi.runtime.bootstrap.RankRuntime;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.simulator.network.SimulatedJob;
import dev.huddlempi.simulator.protocol.Delivery;
import dev.huddlempi.simulator.protocol.Event;
import dev.huddlempi.simulator.protocol.Pause;
import dev.huddlempi.simulator.protocol.RankScheduler;
import dev.huddlempi.simulator.protocol.ScheduledLink;
import dev.huddlempi.simulator.protocol.WakeSockets;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.segment.JobSegment;
import dev.huddlempi.transport.spi.Frame;
import dev.huddlempi.transport.spi.Link;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The transport's scheduler in one rank of a simulation. A message reaches the matching queues only
 * when it is due, and only while the rank waits, so wildcards match in order of virtual arrival. A
 * rank may compute ahead of the others; a call that only looks first waits for them to catch up.
 */
public final class TimeScheduler extends RankScheduler {
  /** A poll that fails takes at least this long, so that a polling loop ends even with cpu=0. */
  private static final double LEAST_POLL_NANOS = 100;

  /** In a loop that only polls, a poll takes this share of the time so far, up to a limit. */
  private static final double POLL_SHARE = 0.005;

  private static final double MOST_POLL_NANOS = 100_000;

  /** A program that computes for longer than this between two polls does not only poll. */
  private static final double POLLING_GAP_NANOS = 5_000;

  /** In a job of no more ranks, a rank yields for a while before it sleeps. */
  private static final int FEW_RANKS = 8;

  private final List<DelayedFrames> readers = new ArrayList<>();
  private final ArrayDeque<Delivery> deliveries = new ArrayDeque<>();

  /** When each of the program's receives was posted, until it has matched. */
  private final Map<Receive, Double> postedAt = new HashMap<>();

  private WakeSockets.@Nullable Sleeper sleeper;

  /** The delivery that progress is working on, which may be behind this rank's own clock. */
  private @Nullable Delivery current;

  /** When the latest receive has matched. */
  private double lastMatch;

  private double caughtUpTo = -1;
  private double polledNanos;
  private double busyAtLastPoll;

  @Override
  protected Link wrap(Link link, int peer) {
    int node = peer / Integer.getInteger(SimulatedJob.CORES_PROPERTY);
    DelayedFrames reader = new DelayedFrames(link.reader());
    readers.add(reader);
    return new ScheduledLink(
        link,
        node,
        peer == RANK ? link.reader() : reader,
        (frame, sent) -> afterFrame(peer, frame, sent));
  }

  /** The frames that a peer keeps until they are due need not wake it, unless its ring is full. */
  private static void afterFrame(int peer, Frame frame, boolean sent) {
    boolean kept =
        frame.kind == Frame.EAGER
            || frame.kind == Frame.REQUEST_TO_SEND
            || frame.kind == Frame.CLEAR_TO_SEND;
    if (!sent || !kept) {
      FILE.addMail(peer);
    }
  }

  @Override
  public void initialized() {
    if (sleeper == null) {
      sleeper =
          WakeSockets.Sleeper.connect(
              RankProcess.current().orElseThrow().directory().orElseThrow(), RANK);
    }
    VirtualClock.start();
  }

  @Override
  public long nanoTime() {
    return VirtualClock.nanoTime();
  }

  private void checkThread() {
    checkThread(VirtualClock.owner());
  }

  @Override
  public void sending(MatchingContext channel, int to, Frame envelope) {
    checkThread();
    polledNanos = 0;
    int peer = JobSegment.rankOf(channel.link(to).processId());
    // A window's owner answers when a request arrives, as if its network card did.
    boolean serves =
        channel.owner() instanceof CommunicatorState comm
            && comm.role() != CommunicatorState.Role.COMMUNICATOR;
    if (serves) {
      VirtualClock.setWindowService(this::pollWhileRunning);
    }
    double time = current != null && serves ? current.time() : VirtualClock.now();
    if (peer != RANK) {
      int awaitsMatch = envelope.kind == Frame.REQUEST_TO_SEND ? 1 : 0;
      tell(
          Event.Type.DEPARTED,
          doubleToLongBits(time),
          peer,
          envelope.id,
          envelope.total,
          awaitsMatch);
    }
  }

  @Override
  public boolean holds(Receive receive, MatchingContext channel, int from, int tag) {
    postedAt.put(receive, VirtualClock.now());
    return false;
  }

  @Override
  public boolean withdraws(Receive receive) {
    postedAt.remove(receive);
    return false;
  }

  @Override
  public void matched(Receive receive, int source, int id) {
    Double posted = postedAt.remove(receive);
    lastMatch =
        current == null || posted == null ? VirtualClock.now() : Math.max(posted, current.time());
  }

  @Override
  public void clearing(int processId, int id) {
    int peer = JobSegment.rankOf(processId);
    if (peer != RANK) {
      tell(Event.Type.ACCEPTED, doubleToLongBits(lastMatch), peer, id);
    }
  }

  @Override
  public void await(WaitCondition condition) {
    checkThread();
    VirtualClock.now();
    while (isActive()) {
      long mail = FILE.mail(RANK);
      if (condition.isMet()) {
        break;
      }
      FILE.takeDeliveries(RANK, mail, deliveries);
      if (driver().progress()) {
        continue;
      }
      if (driver().protocol().wantsRoom()) {
        // Moving the real bytes takes no virtual time, so nothing is delivered meanwhile.
        driver().runUnlocked(Thread::yield);
      } else if (deliveries.isEmpty()) {
        awaitMail(mail);
      } else {
        deliver(deliveries.remove());
      }
    }
    VirtualClock.skipCpuTime();
  }

  private void deliver(Delivery delivery) {
    VirtualClock.skipCpuTime();
    VirtualClock.advanceTo(delivery.time());
    if (delivery.kind() == Delivery.Kind.TIME) {
      caughtUpTo = delivery.time();
      return;
    }
    polledNanos = 0;
    if (delivery.kind() == Delivery.Kind.PAYLOAD) {
      // The sender moves the real bytes only after this, so they cannot complete the receive early.
      tell(Event.Type.ARRIVED, doubleToLongBits(delivery.time()), delivery.from(), delivery.id());
      return;
    }
    readers.get(delivery.from()).release(delivery);
    current = delivery;
    while (driver().progress()) {
      Thread.onSpinWait();
    }
    current = null;
  }

  private void awaitMail(long seen) {
    FILE.setIdle(RANK, seen);
    Pause pause = new Pause();
    WakeSockets.Sleeper socket = sleeper;
    while (FILE.mail(RANK) == seen && isActive()) {
      if (socket == null
          || Thread.currentThread().isInterrupted()
          || (FILE.ranks() <= FEW_RANKS && !pause.isSleeping())) {
        driver().runUnlocked(pause);
      } else if (FILE.fallAsleep(RANK, seen)) {
        driver().runUnlocked(socket::sleep);
      }
    }
  }

  /** Waits for some time, and until all that arrives by then has been delivered. */
  private void catchUp(double extraNanos) {
    driver().enter();
    try {
      double time = VirtualClock.now() + extraNanos;
      if (time > caughtUpTo) {
        tell(Event.Type.AWAITS_TIME, doubleToLongBits(time));
        await(() -> caughtUpTo >= time);
      }
    } finally {
      driver().leave();
    }
  }

  private void pollWhileRunning() {
    if (requireNonNull(RankRuntime.current()).process.running) {
      poll();
    }
  }

  private void poll() {
    VirtualClock.now();
    if (VirtualClock.busyNanos() - busyAtLastPoll > POLLING_GAP_NANOS) {
      polledNanos = 0;
    }
    busyAtLastPoll = VirtualClock.busyNanos();
    double cost = Math.min(Math.max(LEAST_POLL_NANOS, POLL_SHARE * polledNanos), MOST_POLL_NANOS);
    polledNanos += cost;
    catchUp(cost);
  }

  @Override
  public int probe(MatchingContext channel, int from, int tag, boolean wait, boolean claim) {
    if (!wait && driver().protocol().unexpected.find(channel.context(), from, tag) == null) {
      poll();
    }
    return UNDECIDED;
  }

  @Override
  public int choose(List<@Nullable WaitCondition> requests, Pick pick) {
    if (pick == Pick.WAIT_ANY) {
      catchUp(0);
    } else if (requests.stream().anyMatch(request -> request != null && !request.isMet())) {
      poll();
    }
    return UNDECIDED;
  }

  @Override
  public void yieldTurn() {
    poll();
  }
}
