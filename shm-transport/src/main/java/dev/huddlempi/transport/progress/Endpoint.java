package dev.huddlempi.transport.progress;

import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.ProtocolState;
import dev.huddlempi.transport.protocol.Scheduler;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.protocol.UnexpectedQueue;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.spi.Fabric;
import dev.huddlempi.transport.spi.Link;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A rank's connection to all its peers, where its calls wait and make progress. Its public methods
 * may be called from any thread.
 */
public final class Endpoint implements Scheduler.Driver, AutoCloseable {
  /** A test makes this many passes at most, so that a stream of messages cannot keep it busy. */
  private static final int PASSES_PER_TEST = 16;

  final ProgressEngine engine;
  private final EndpointLock lock = new EndpointLock();

  private final Fabric fabric;
  private final BlockedThreads blockedThreads;
  private final Backoff backoff;
  private final ProgressThread progressThread;

  /** A poll has just failed, so the wait that follows it blocks without another. */
  private boolean pollFailed;

  private Endpoint(Fabric fabric) {
    this.fabric = fabric;
    int ranks = fabric.links().size();
    engine = new ProgressEngine(fabric);
    blockedThreads = new BlockedThreads(engine, lock, fabric.callerDoorbell());
    backoff = new Backoff(engine, lock, blockedThreads, fabric.load());
    progressThread =
        new ProgressThread(engine, lock, blockedThreads, fabric.progressDoorbell(), ranks);
  }

  /** Joins a job, and starts the progress thread. */
  public static Endpoint open(Fabric fabric) {
    Endpoint endpoint = new Endpoint(fabric);

    if (Scheduling.ON) {
      Scheduling.scheduler().bind(endpoint);
    }
    Thread thread = new Thread(endpoint.progressThread, "huddle-progress");
    thread.setDaemon(true);
    thread.start();
    return endpoint;
  }

  public Fabric fabric() {
    return fabric;
  }

  /** Lets channels name processes of any job, given with their {@link Link#address}. */
  public void linkTo(Map<Integer, String> addresses) throws IOException {
    enter();
    try {
      engine.peers.linkTo(addresses);
    } finally {
      leave();
    }
  }

  /** Locks the endpoint for several calls in a row; {@link #leave} must follow. */
  @Override
  public void enter() {
    lock.lock();
  }

  @Override
  public void leave() {
    if (lock.isNested() || !blockedThreads.isEmpty()) {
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
      blockedThreads.prepareToUnlock();
    } finally {
      lock.unlock();
    }
  }

  /** Runs an action between {@link #enter} and {@link #leave}. */
  public void runLocked(Runnable action) {
    enter();
    try {
      action.run();
    } finally {
      leave();
    }
  }

  @Override
  public void runUnlocked(Runnable action) {
    int depth = lock.unlockFully();
    try {
      action.run();
    } finally {
      lock.relock(depth);
    }
  }

  @Override
  public boolean progress() {
    return engine.progress(WaitCondition.NEVER);
  }

  /** Makes progress until the condition is met. An interrupt stays set, and ends no wait. */
  public void await(WaitCondition condition) {
    enter();
    try {
      awaitLocked(condition);
    } finally {
      leave();
    }
  }

  /** Returns with the condition met and the lock held, but others may hold it meanwhile. */
  void awaitLocked(WaitCondition condition) {
    if (Scheduling.ON) {
      Scheduling.scheduler().await(condition);
    }
    boolean mayPoll = !pollFailed;
    pollFailed = false;
    for (; !condition.isMet(); mayPoll = true) {
      blockedThreads.disarm();
      if (!engine.progress(condition)) {
        if (!mayPoll || !backoff.poll(condition, false)) {
          blockedThreads.block(condition);
        }
      } else if (!blockedThreads.isEmpty() || lock.isContended()) {
        letOthersIn();
      }
    }
  }

  /** Keeps a long transfer, or a peer's stream of messages, from holding up other threads. */
  private void letOthersIn() {
    blockedThreads.wakeThoseMet();
    lock.relock(lock.unlockFully());
  }

  /** Waits briefly for a frame, from one peer or with null from any, and reads none. */
  boolean pollForFrame(@Nullable Peer sender) {
    blockedThreads.disarm();
    boolean found =
        !pollFailed
            && backoff.poll(
                sender == null ? WaitCondition.NEVER : sender,
                sender != null && engine.isQuiet() && blockedThreads.isEmpty());
    pollFailed = !found;
    return found;
  }

  /** Waits briefly for a frame or for room to send, and never blocks. */
  void pollForWork() {
    backoff.poll(WaitCondition.NEVER, false);
  }

  /** Makes the progress that needs no waiting, and returns whether the condition is met. */
  public boolean test(WaitCondition condition) {
    boolean met;
    enter();
    try {
      met = condition.isMet();
      for (int pass = 0; !met && pass < PASSES_PER_TEST; pass++) {
        boolean moved = engine.progress(condition);
        met = condition.isMet();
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
    // This avoids runLocked, because Finalize calls it and linking a JVM's first lambda is slow.
    enter();
    try {
      operation.cancel();
    } finally {
      leave();
    }
  }

  /** Has those of these threads that are blocked throw a {@link WaitAbandonedException}. */
  public void abandonWaits(Set<Thread> threads) {
    runLocked(() -> blockedThreads.abandon(threads));
  }

  /** Has the progress thread run something whenever it wakes, which is several times a second. */
  public void onTick(Runnable task) {
    progressThread.setTickTask(task);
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

  /** It takes no lock, so the answer may be out of date. */
  public boolean mayHaveBlockedThreads() {
    return !blockedThreads.isEmpty();
  }

  /**
   * Reads all frames that have arrived, and describes the blocked threads. {@code inDetail} adds
   * what each of them needs, and the unexpected messages.
   */
  public EndpointSnapshot snapshot(boolean inDetail) {
    enter();
    try {
      blockedThreads.prepareToUnlock();
      List<UnexpectedMessage.Envelope> held = new ArrayList<>();
      int most = inDetail ? UnexpectedQueue.LEAST_UNPACKED : 0;
      for (UnexpectedMessage message : engine.unexpected.earliest(most)) {
        held.add(message.envelope());
      }
      return new EndpointSnapshot(
          engine.moves() + blockedThreads.changes(), blockedThreads.describe(inDetail), held);
    } finally {
      leave();
    }
  }

  /** Waits until every message has left. */
  public void flushSends() {
    await(engine.peers);
  }

  /**
   * Takes blocked threads out of native code, where they would delay the JVM's exit. With {@code
   * deliver}, it first waits until every message has left.
   */
  public void prepareExit(boolean deliver) {
    if (deliver) {
      flushSends();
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

  @Override
  public ProtocolState protocol() {
    return engine;
  }
}
