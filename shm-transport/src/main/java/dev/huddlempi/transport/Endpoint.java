package dev.huddlempi.transport;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.link.Fabric;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.memory.Regions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One rank's end of a job. Its public methods may be called from any thread. */
public final class Endpoint implements AutoCloseable {
  /** A test looks this many times at most, so that a stream of messages cannot hold it. */
  private static final int PASSES_PER_TEST = 16;

  private static final int HELD_PER_INSPECTION = 1024;

  private final Engine engine = new Engine();
  private final Ownership ownership;
  private final Map<Integer, Peer> peers = new ConcurrentHashMap<>();
  private final Visitors visitors = new Visitors(this);
  private final Fabric fabric;
  private final Link ownLink;
  private final Waiter waiter;
  private final Helper helper;
  private @Nullable Send spareSend;
  private @Nullable Receive spareReceive;

  private Endpoint(Fabric fabric) {
    this.fabric = fabric;
    ownership = new Ownership(fabric.doorbell());
    ownLink = fabric.links().get(fabric.rank());
    waiter = new Waiter(engine, ownership, fabric.doorbell(), fabric.ranksOutnumberCores());
    helper = new Helper(engine, ownership, waiter, fabric.doorbell(), fabric.links().size());
  }

  /** Joins a job, and starts the helper thread. */
  public static Endpoint open(Fabric fabric) {
    Endpoint endpoint = new Endpoint(fabric);
    for (Link link : fabric.links()) {
      Peer peer = new Peer(endpoint, link, Credit.allowance(fabric.links().size()));
      endpoint.peers.put(link.processId(), peer);
      endpoint.engine.add(peer);
    }
    Thread thread = new Thread(endpoint.helper, "huddle-helper");
    thread.setDaemon(true);
    thread.start();
    return endpoint;
  }

  public Fabric fabric() {
    return fabric;
  }

  Peer peer(int processId) {
    return requireNonNull(find(processId));
  }

  private @Nullable Peer find(int processId) {
    Peer peer = peers.get(processId);
    return peer == null ? visitors.find(processId) : peer;
  }

  /** Lets channels name processes of any job, given with their {@link Link#address}. */
  public void meet(Map<Integer, String> addresses) throws IOException {
    boolean interrupted = Thread.interrupted();
    enter();
    try {
      visitors.dropEnded();
      for (Map.Entry<Integer, String> process : addresses.entrySet()) {
        Peer known = find(process.getKey());
        if (known == null) {
          visitors.add(process.getKey(), process.getValue());
        } else if (!known.link.address().equals(process.getValue())) {
          throw new IOException("two jobs have drawn the same id; start one of them again");
        }
      }
    } finally {
      leave();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Takes the endpoint for several calls in a row; {@link #leave} must follow. */
  public void enter() {
    ownership.acquire();
  }

  public void leave() {
    if (ownership.isNested() || waiter.hasSleepers()) {
      leaveToOthers();
    } else {
      ownership.letGo();
    }
  }

  private void leaveToOthers() {
    if (ownership.leaveNested()) {
      return;
    }
    try {
      waiter.handOver();
    } finally {
      ownership.letGo();
    }
  }

  /** Makes progress until the goal is met. An interrupt does not end the wait, and stays set. */
  public void await(Goal goal) {
    enter();
    try {
      waiter.await(goal);
    } finally {
      leave();
    }
  }

  /** Like {@link #await}, for a goal that peers meet by writing to shared memory. */
  public void awaitShared(Goal goal) {
    // Without ownership this is a hint, but a wrong one only puts progress off for a moment.
    if (!(engine.isQuiet() && waiter.glance(goal))) {
      await(goal);
    }
  }

  /** Makes the progress that needs no waiting, and returns whether the goal is met. */
  public boolean test(Goal goal) {
    boolean met;
    enter();
    try {
      met = goal.isMet();
      for (int pass = 0; !met && pass < PASSES_PER_TEST; pass++) {
        boolean moved = engine.progress(goal);
        met = goal.isMet();
        if (!moved) {
          break;
        }
      }
    } finally {
      leave();
    }
    if (!met && (fabric.ranksOutnumberCores() || ownership.isContended())) {
      // The caller is likely to test in a loop, on a core that its peer needs.
      Thread.yield();
    }
    return met;
  }

  /** Asks to end an operation early. It still has to be waited for. */
  public void cancel(Operation operation) {
    enter();
    try {
      operation.cancel();
    } finally {
      leave();
    }
  }

  /** Has the helper thread run something whenever it wakes, which is several times a second. */
  public void onTick(Runnable chore) {
    helper.setChore(chore);
  }

  /** Whether no message, receive or transfer is left over. */
  public boolean isIdle() {
    enter();
    try {
      return engine.isIdle();
    } finally {
      leave();
    }
  }

  /** A hint, which takes no ownership. */
  public boolean mayHaveSleepers() {
    return waiter.hasSleepers();
  }

  /**
   * Takes in all that has arrived, and describes what is left; {@code inDetail} adds needs and
   * messages.
   */
  public Inspection inspect(boolean inDetail) {
    enter();
    try {
      if (waiter.hasSleepers()) {
        waiter.handOver();
      }
      List<Inspection.Held> held = new ArrayList<>();
      for (Arrival arrival : engine.unexpected().earliest(inDetail ? HELD_PER_INSPECTION : 0)) {
        held.add(arrival.describe());
      }
      return new Inspection(
          engine.moves() + waiter.sleeps(), waiter.describeSleepers(inDetail), held);
    } finally {
      leave();
    }
  }

  /** Waits until every message has left. */
  public void deliverAll() {
    await(
        new Goal() {
          @Override
          public boolean isMet() {
            return engine.hasSentAll();
          }

          @Override
          public void explain(List<Need> needs) {
            engine.explainUnsent(needs);
          }
        });
  }

  /** Gets the helper out of the way of the JVM's exit. */
  public void prepareExit(boolean deliver) {
    if (deliver) {
      deliverAll();
    }
    fabric.doorbell().silence();
  }

  @Override
  public void close() {
    helper.stop();
    fabric.doorbell().silence();
  }

  Link ownLink() {
    return ownLink;
  }

  Engine engine() {
    return engine;
  }

  Waiter waiter() {
    return waiter;
  }

  Send borrowSend() {
    Send send = spareSend;
    spareSend = null;
    return send == null ? new Send() : send;
  }

  void giveBack(Send send) {
    send.data = Regions.EMPTY;
    spareSend = send;
  }

  Receive borrowReceive() {
    Receive receive = spareReceive;
    spareReceive = null;
    return receive == null ? new Receive(this) : receive;
  }

  void giveBack(Receive receive) {
    receive.forgetRoom();
    spareReceive = receive;
  }
}
