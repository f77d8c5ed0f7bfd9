package dev.huddlempi.transport;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.link.Fabric;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.memory.Regions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One rank's end of a job. Its public methods may be called from any thread. */
public final class Endpoint implements AutoCloseable {
  /** A test looks this many times at most, so that a stream of messages cannot hold it. */
  private static final int PASSES_PER_TEST = 16;

  private final Engine engine;
  private final EndpointLock lock = new EndpointLock();
  private final Map<Integer, Peer> peers = new ConcurrentHashMap<>();
  private final Visitors visitors = new Visitors(this);
  private final Fabric fabric;
  private final Sleepers sleepers;
  private final Backoff backoff;
  private final ProgressThread progressThread;

  /** A poll has just failed, so the wait that follows it blocks without another. */
  private boolean polledInVain;

  private @Nullable Send spareSend;
  private @Nullable Receive spareReceive;

  private Endpoint(Fabric fabric) {
    this.fabric = fabric;
    int ranks = fabric.links().size();
    engine = new Engine(new PolledPeers(fabric.activeSenders(), ranks));
    sleepers = new Sleepers(engine, lock, fabric.callerDoorbell());
    backoff = new Backoff(engine, lock, sleepers, fabric.load());
    progressThread = new ProgressThread(engine, lock, sleepers, fabric.progressDoorbell(), ranks);
  }

  /** Joins a job, and starts the progress thread. */
  public static Endpoint open(Fabric fabric) {
    Endpoint endpoint = new Endpoint(fabric);
    for (int rank = 0; rank < fabric.links().size(); rank++) {
      Link link = fabric.links().get(rank);
      Peer peer = new Peer(endpoint, link, Credit.allowance(fabric.links().size()));
      endpoint.peers.put(link.processId(), peer);
      endpoint.engine.addRank(rank, peer);
    }
    Thread thread = new Thread(endpoint.progressThread, "huddle-helper");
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
    lock.lock();
  }

  public void leave() {
    if (lock.isNested() || !sleepers.isEmpty()) {
      leaveToOthers();
    } else {
      lock.unlock();
    }
  }

  private void leaveToOthers() {
    if (lock.isNested()) {
      lock.unlockNested();
      return;
    }
    try {
      sleepers.handOver();
    } finally {
      lock.unlock();
    }
  }

  /** Makes progress until the goal is met. An interrupt does not end the wait, and stays set. */
  public void await(Goal goal) {
    enter();
    try {
      awaitLocked(goal);
    } finally {
      leave();
    }
  }

  /** Returns with the goal met and the lock held, though other threads may hold it meanwhile. */
  void awaitLocked(Goal goal) {
    boolean mayPoll = !polledInVain;
    polledInVain = false;
    for (; !goal.isMet(); mayPoll = true) {
      sleepers.disarm();
      if (!engine.progress(goal)) {
        if (!mayPoll || !backoff.poll(goal, false)) {
          sleepers.block(goal);
        }
      } else if (!sleepers.isEmpty() || lock.isContended()) {
        letOthersIn();
      }
    }
  }

  /** Keeps a long transfer, or a peer's stream of messages, from holding up other threads. */
  private void letOthersIn() {
    sleepers.wakeThoseMet();
    lock.relock(lock.unlockFully());
  }

  /** Waits briefly for a frame, from one peer or with null from any, and reads none. */
  boolean pollForFrame(@Nullable Peer sender) {
    sleepers.disarm();
    boolean found =
        !polledInVain
            && backoff.poll(
                sender == null ? Goal.NEVER : sender,
                sender != null && engine.isQuiet() && sleepers.isEmpty());
    polledInVain = !found;
    return found;
  }

  /** Waits briefly for a frame or for room to send, and never blocks. */
  void pollForWork() {
    backoff.poll(Goal.NEVER, false);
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
    if (!met && (fabric.load().ranksOutnumberCores() || lock.isContended())) {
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

  /** Has those of these threads that are blocked throw a {@link WaitAbandonedException}. */
  public void abandonWaits(Set<Thread> threads) {
    enter();
    try {
      sleepers.abandon(threads);
    } finally {
      leave();
    }
  }

  /** Has the progress thread run something whenever it wakes, which is several times a second. */
  public void onTick(Runnable chore) {
    progressThread.setChore(chore);
  }

  /** Whether no message, receive or transfer is left over. */
  public boolean isIdle() {
    enter();
    try {
      return engine.isQuiet() && engine.unexpected.isEmpty();
    } finally {
      leave();
    }
  }

  /** A hint, which takes no lock. */
  public boolean mayHaveSleepers() {
    return !sleepers.isEmpty();
  }

  /**
   * Takes in all that has arrived, and describes what is left; {@code inDetail} adds needs and
   * messages.
   */
  public Inspection inspect(boolean inDetail) {
    enter();
    try {
      sleepers.handOver();
      List<Inspection.Held> held = new ArrayList<>();
      int most = inDetail ? UnexpectedQueue.LEAST_UNPACKED : 0;
      for (Arrival arrival : engine.unexpected.earliest(most)) {
        held.add(arrival.describe());
      }
      return new Inspection(engine.moves() + sleepers.changes(), sleepers.describe(inDetail), held);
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

  /** Gets blocked threads out of the way of the JVM's exit. */
  public void prepareExit(boolean deliver) {
    if (deliver) {
      deliverAll();
    }
    silence();
  }

  @Override
  public void close() {
    progressThread.stop();
    silence();
  }

  private void silence() {
    fabric.callerDoorbell().silence();
    fabric.progressDoorbell().silence();
  }

  EndpointLock lock() {
    return lock;
  }

  Engine engine() {
    return engine;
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
