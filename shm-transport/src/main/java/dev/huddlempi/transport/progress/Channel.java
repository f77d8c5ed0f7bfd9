package dev.huddlempi.transport.progress;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.MatchQueue;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.Probe;
import dev.huddlempi.transport.protocol.RandomWildcards;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.SendProtocol;
import dev.huddlempi.transport.protocol.Tracing;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.spi.Link;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Sends and receives within one context. Its methods may be called from any thread, and check none
 * of their arguments.
 */
public final class Channel extends MatchingContext {
  private final Endpoint endpoint;
  private final ProgressEngine engine;
  private final Peer[] peers;

  // Blocking calls reuse these two, and so allocate nothing. A call takes one while it runs.
  private @Nullable Send spareSend;
  private @Nullable Receive spareReceive;

  public Channel(Endpoint endpoint, long context, int[] processIds, int rank, Owner owner) {
    super(context, rank, owner);
    this.endpoint = endpoint;
    engine = endpoint.engine;
    peers = new Peer[processIds.length];
    for (int i = 0; i < peers.length; i++) {
      peers[i] = requireNonNull(engine.peers.find(processIds[i]));
    }
  }

  /** The same peers in another context. */
  public Channel withContext(long other) {
    int[] processIds = Arrays.stream(peers).mapToInt(peer -> peer.link.processId()).toArray();
    return new Channel(endpoint, other, processIds, rank, owner());
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  @Override
  public int size() {
    return peers.length;
  }

  /** Wakes the peers that are blocked, after a volatile store to shared memory. */
  public void wakeBlockedPeers() {
    for (Peer peer : peers) {
      peer.link.wakeIfBlocked();
    }
  }

  @Override
  public Link link(int peer) {
    return peers[peer].link;
  }

  /** Returns once the data may be reused, and if synchronous, once a receive has matched. */
  public void send(Region data, int to, int tag, long stamp, boolean synchronous) {
    if (synchronous || !trySend(data, to, tag, stamp)) {
      startSendAndWait(data, to, tag, stamp, synchronous);
    }
  }

  private void startSendAndWait(Region data, int to, int tag, long stamp, boolean synchronous) {
    endpoint.enter();
    try {
      Send send = spareSend == null ? new Send() : spareSend;
      spareSend = null;
      start(send, to, data, tag, stamp, synchronous);
      endpoint.awaitLocked(send);
      send.data = Regions.EMPTY;
      spareSend = send;
    } finally {
      endpoint.leave();
    }
  }

  /** Sends data as one frame, if that takes no waiting. It may always decline. */
  public boolean trySend(Region data, int to, int tag, long stamp) {
    boolean sent =
        data.isContiguous() && trySend(data.array(), data.address(), data.bytes(), to, tag, stamp);
    Reference.reachabilityFence(data);
    return sent;
  }

  /** The same for a range of memory. */
  public boolean trySend(
      @Nullable Object base, long address, long bytes, int to, int tag, long stamp) {
    endpoint.enter();
    try {
      return peers[to].sendProtocol.trySend(context, rank, tag, stamp, base, address, bytes);
    } finally {
      endpoint.leave();
    }
  }

  /** Starts a send. With {@code copy}, the data may be reused at once. */
  public Send startSend(
      Region data, int to, int tag, long stamp, boolean synchronous, boolean copy) {
    if (!synchronous && trySend(data, to, tag, stamp)) {
      return Send.SENT;
    }
    endpoint.enter();
    try {
      Send send = new Send();
      start(send, to, data, tag, stamp, synchronous);
      if (send.isMet()) {
        // A request may be kept for long. With the shared SENT, this send can be collected.
        return Send.SENT;
      }
      if (copy) {
        send.data = data.snapshot();
      }
      return send;
    } finally {
      endpoint.leave();
    }
  }

  /**
   * Waits briefly if many sends to a peer are queued. Other threads may run meanwhile, so this is
   * for the program's own calls, and not for a step of a collective.
   */
  public void pauseIfBacklogged(int to) {
    endpoint.enter();
    try {
      if (peers[to].sendProtocol.hasLongBacklog()) {
        endpoint.pollForWork();
      }
    } finally {
      endpoint.leave();
    }
  }

  private void start(Send send, int to, Region data, int tag, long stamp, boolean synchronous) {
    SendProtocol sendProtocol = peers[to].sendProtocol;
    if (sendProtocol.hasQueuedFrames()
        || !sendProtocol.hasCredit(Math.min(data.bytes(), Link.EAGER_BYTES))) {
      // Incoming frames are read first: they may return credit, and the peer may be waiting for
      // room in its ring.
      engine.progress(WaitCondition.NEVER);
    }
    sendProtocol.start(send, this, to, data, tag, stamp, synchronous);
  }

  public <S> S receive(Region room, int from, int tag, Receive.Outcome<S> outcome) {
    S whole = tryReceive(room, from, tag, true, outcome);
    if (whole != null) {
      return whole;
    }
    endpoint.enter();
    try {
      return finish(postBorrowed(room, from, tag), outcome);
    } finally {
      endpoint.leave();
    }
  }

  /** A send and a receive that cannot hold each other up. */
  public <S> S sendrecv(
      Region data,
      int to,
      int sendTag,
      long stamp,
      Region room,
      int from,
      int receiveTag,
      Receive.Outcome<S> outcome) {
    if (trySend(data, to, sendTag, stamp)) {
      return receive(room, from, receiveTag, outcome);
    }
    endpoint.enter();
    try {
      Receive receive = postBorrowed(room, from, receiveTag);
      startSendAndWait(data, to, sendTag, stamp, false);
      return finish(receive, outcome);
    } finally {
      endpoint.leave();
    }
  }

  /**
   * The fast path: receives without posting, if the whole message is in the unexpected queue or is
   * the next frame of its link. With {@code wait} it polls for a frame first, but never blocks. It
   * may always decline, by returning null.
   */
  public <S> @Nullable S tryReceive(
      Region room, int from, int tag, boolean wait, Receive.Outcome<S> outcome) {
    S whole =
        room.isContiguous()
            ? tryReceive(room.array(), room.address(), room.bytes(), from, tag, wait, outcome)
            : null;
    Reference.reachabilityFence(room);
    return whole;
  }

  /** The same for a range of memory. */
  public <S> @Nullable S tryReceive(
      @Nullable Object base,
      long address,
      long bytes,
      int from,
      int tag,
      boolean wait,
      Receive.Outcome<S> outcome) {
    // A tracer, a scheduler and random wildcard matching must see every receive. isQuiet is read
    // without the lock, only to avoid taking it.
    if (Tracing.ON || Scheduling.ON || RandomWildcards.ON || !(wait || engine.isQuiet())) {
      return null;
    }
    Peer named = from == ANY ? null : peers[from];
    endpoint.enter();
    try {
      // Other threads may make calls during the poll, so the queues are looked at again after it.
      for (boolean mayPoll = wait; ; mayPoll = false) {
        MatchQueue.Entry<UnexpectedMessage> held =
            engine.unexpected.isEmpty() ? null : engine.unexpected.find(context, from, tag);
        if (held != null) {
          return held.item.origin.takeWhole(held.item, base, address, bytes, outcome);
        }
        if (!engine.mayBypassPosted(context, from, tag)) {
          return null;
        }
        Peer sender = named != null ? named : engine.polled.nextWithInput();
        if (sender != null && sender.reader.hasInput()) {
          return sender.receiveProtocol.takeWhole(context, tag, base, address, bytes, outcome);
        }
        if (!mayPoll || !endpoint.pollForFrame(named)) {
          return null;
        }
      }
    } finally {
      endpoint.leave();
    }
  }

  private Receive postBorrowed(Region room, int from, int tag) {
    Receive receive = spareReceive == null ? new Receive(engine) : spareReceive;
    spareReceive = null;
    receive.prepare(room);
    receive.post(this, from, tag);
    return receive;
  }

  private <S> S finish(Receive receive, Receive.Outcome<S> outcome) {
    endpoint.awaitLocked(receive);
    receive.forgetRoom();
    spareReceive = receive;
    return receive.outcome(outcome);
  }

  public Receive startReceive(Region room, int from, int tag) {
    Receive receive = new Receive(engine);
    receive.prepare(room);
    return enterAndPost(receive, from, tag);
  }

  /** Starts a receive that asks for its room once the message's size is known. */
  public Receive startReceive(LongFunction<Region> roomForSize, int from, int tag) {
    Receive receive = new Receive(engine);
    receive.prepare(roomForSize);
    return enterAndPost(receive, from, tag);
  }

  /** Starts to receive a message that {@link #probe} has claimed. */
  public Receive startReceive(Region room, UnexpectedMessage claimed) {
    Receive receive = new Receive(engine);
    receive.prepare(room);
    endpoint.enter();
    try {
      receive.accept(this, claimed);
      return receive;
    } finally {
      endpoint.leave();
    }
  }

  private Receive enterAndPost(Receive receive, int from, int tag) {
    endpoint.enter();
    try {
      receive.post(this, from, tag);
      if (from != ANY) {
        engine.catchUp(peers[from], receive);
      }
      return receive;
    } finally {
      endpoint.leave();
    }
  }

  /**
   * The message that a receive would match now, or null if there is none and {@code wait} is false.
   * With {@code claim}, no other receive can match it any more.
   */
  public @Nullable UnexpectedMessage probe(int from, int tag, boolean wait, boolean claim) {
    Probe probe = new Probe(engine, this, from, tag, claim);
    if (wait) {
      endpoint.await(probe);
    } else {
      endpoint.test(probe);
    }
    return probe.found();
  }
}
