package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.memory.Region;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/**
 * Messages within one context, to and from a numbered list of peers. Its methods may be called from
 * any thread, and check none of their arguments.
 */
public final class Channel {
  /** Matches every source, or every tag. */
  public static final int ANY = Frame.ANY_TAG;

  private final Endpoint endpoint;
  private final EndpointLock lock;
  private final Engine engine;
  private final long context;
  private final Peer[] peers;
  private final int rank;
  private final Owner owner;

  /** What a channel belongs to. */
  public interface Owner {
    /** How reports refer to it. */
    String title();

    /** Whether a channel of this owner carries the program's own messages, and not Huddle's. */
    default boolean isProgramChannel(Channel channel) {
      return false;
    }
  }

  /** {@code rank} is the number by which the peers know this rank. */
  public Channel(Endpoint endpoint, long context, int[] processIds, int rank, Owner owner) {
    this.owner = owner;
    this.endpoint = endpoint;
    this.context = context;
    this.rank = rank;
    lock = endpoint.lock();
    engine = endpoint.engine();
    peers = new Peer[processIds.length];
    for (int i = 0; i < peers.length; i++) {
      peers[i] = endpoint.peer(processIds[i]);
    }
  }

  /** The same peers in another context. */
  public Channel withContext(long other) {
    int[] processIds = Arrays.stream(peers).mapToInt(peer -> peer.link.processId()).toArray();
    return new Channel(endpoint, other, processIds, rank, owner);
  }

  public Endpoint endpoint() {
    return endpoint;
  }

  public int rank() {
    return rank;
  }

  public int size() {
    return peers.length;
  }

  public long context() {
    return context;
  }

  public Owner owner() {
    return owner;
  }

  public String title() {
    return owner.title();
  }

  /** Wakes the peers that are blocked, after a volatile store to shared memory. */
  public void wakeSleepers() {
    for (Peer peer : peers) {
      peer.link.wakeIfAsleep();
    }
  }

  Outbound outbound(int peer) {
    return peers[peer].outbound;
  }

  public Link link(int peer) {
    return peers[peer].link;
  }

  /** Returns once the data may be reused, and if synchronous, once a receive has matched. */
  public void send(Region data, int to, int tag, long stamp, boolean synchronous) {
    if (synchronous || !trySend(data, to, tag, stamp)) {
      sendStarted(data, to, tag, stamp, synchronous);
    }
  }

  private void sendStarted(Region data, int to, int tag, long stamp, boolean synchronous) {
    endpoint.enter();
    try {
      Send send = endpoint.borrowSend();
      start(send, to, data, tag, stamp, synchronous);
      endpoint.awaitLocked(send);
      endpoint.giveBack(send);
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
    lock.lock();
    try {
      return peers[to].outbound.trySend(context, rank, tag, stamp, base, address, bytes);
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
        // A request may live long. With the shared SENT in it, this Send can be collected.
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
   * Gives a peer a moment if many sends wait to leave for it. Other threads may run meanwhile, so
   * this is for the program's own calls, and not for a step of a collective.
   */
  public void pauseIfFarAhead(int to) {
    endpoint.enter();
    try {
      if (outbound(to).isFarAhead()) {
        endpoint.pollForWork();
      }
    } finally {
      endpoint.leave();
    }
  }

  private void start(Send send, int to, Region data, int tag, long stamp, boolean synchronous) {
    Outbound outbound = outbound(to);
    if (outbound.isBlocked() || !outbound.hasCredit(Math.min(data.bytes(), Link.EAGER_BYTES))) {
      // A rank that only sends has not seen the credit that came back, and may be holding up a
      // peer that does the same.
      engine.progress(Goal.NEVER);
    }
    send.prepare(this, to, data);
    outbound.start(send, context, rank, tag, stamp, synchronous);
    if (isTraced()) {
      Tracing.tracer().sent(this, to, tag, data.bytes(), send.envelope.id);
    }
  }

  boolean isTraced() {
    return Tracing.ON && owner.isProgramChannel(this);
  }

  public <S> S receive(Region room, int from, int tag, Receive.Outcome<S> outcome) {
    S whole = tryReceive(room, from, tag, true, outcome);
    return whole != null ? whole : receivePosted(room, from, tag, outcome);
  }

  /** A send and a receive that cannot hold each other up. */
  public <S> S exchange(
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
      sendStarted(data, to, sendTag, stamp, false);
      return finish(receive, outcome);
    } finally {
      endpoint.leave();
    }
  }

  /**
   * Receives without posting, if the whole message is held already or is the next frame of its
   * link. With {@code wait} it polls for a frame first, but never blocks. It may always decline, by
   * returning null.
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
    // Tracing and random wildcard matching must see every receive. isQuiet is read without the
    // lock, only to avoid taking it.
    if (Tracing.ON || WildcardLottery.ON || !(wait || engine.isQuiet())) {
      return null;
    }
    Peer named = from == ANY ? null : peers[from];
    lock.lock();
    try {
      // Other threads may make calls during the poll, so the queues are looked at again after it.
      for (boolean mayPoll = wait; ; mayPoll = false) {
        MatchQueue.Entry<Arrival> held =
            engine.unexpected.isEmpty() ? null : engine.unexpected.find(context, from, tag);
        if (held != null) {
          return held.item.origin.takeWhole(held.item, base, address, bytes, outcome);
        }
        if (!engine.mayBypassPosted(context, from, tag)) {
          return null;
        }
        Peer sender = named != null ? named : engine.nextWithInput();
        if (sender != null && sender.reader.hasInput()) {
          return sender.inbound.takeWhole(context, tag, base, address, bytes, outcome);
        }
        if (!mayPoll || !endpoint.pollForFrame(named)) {
          return null;
        }
      }
    } finally {
      endpoint.leave();
    }
  }

  private <S> S receivePosted(Region room, int from, int tag, Receive.Outcome<S> outcome) {
    endpoint.enter();
    try {
      return finish(postBorrowed(room, from, tag), outcome);
    } finally {
      endpoint.leave();
    }
  }

  private Receive postBorrowed(Region room, int from, int tag) {
    Receive receive = endpoint.borrowReceive();
    receive.prepare(room);
    post(receive, from, tag);
    return receive;
  }

  private <S> S finish(Receive receive, Receive.Outcome<S> outcome) {
    endpoint.awaitLocked(receive);
    endpoint.giveBack(receive);
    return receive.outcome(outcome);
  }

  public Receive startReceive(Region room, int from, int tag) {
    Receive receive = new Receive(endpoint);
    receive.prepare(room);
    return enterAndPost(receive, from, tag);
  }

  /** Starts a receive that asks for its room once the message's size is known. */
  public Receive startReceive(LongFunction<Region> roomForSize, int from, int tag) {
    Receive receive = new Receive(endpoint);
    receive.prepare(roomForSize);
    return enterAndPost(receive, from, tag);
  }

  /** Starts to receive a message that {@link #probe} has claimed. */
  public Receive startReceive(Region room, Arrival claimed) {
    Receive receive = new Receive(endpoint);
    receive.prepare(room);
    receive.channel = this;
    endpoint.enter();
    try {
      claimed.origin.deliver(claimed, receive);
      return receive;
    } finally {
      endpoint.leave();
    }
  }

  private Receive enterAndPost(Receive receive, int from, int tag) {
    endpoint.enter();
    try {
      post(receive, from, tag);
      if (from != ANY) {
        engine.catchUp(peers[from], receive);
      }
      return receive;
    } finally {
      endpoint.leave();
    }
  }

  private void post(Receive receive, int from, int tag) {
    receive.channel = this;
    int recorded = isTraced() ? receive.trace(this, from, tag) : Tracer.FREE;
    if (recorded == Tracer.NOTHING) {
      // No message has this context, so the receive is still there when it is cancelled.
      receive.entry.set(~context, from, tag);
      engine.posted.add(receive.entry);
    } else {
      matchOrPost(receive, recorded == Tracer.FREE ? from : recorded, tag);
    }
  }

  private void matchOrPost(Receive receive, int from, int tag) {
    receive.entry.set(context, from, tag);
    int sender =
        WildcardLottery.ON ? WildcardLottery.draw(engine.unexpected, this, from, tag) : from;

    Arrival arrival = engine.unexpected.take(context, sender, tag);
    if (arrival == null) {
      engine.posted.add(receive.entry);
    } else {
      arrival.origin.deliver(arrival, receive);
    }
  }

  /**
   * The message that a receive would match now, or null if there is none and {@code wait} is false.
   * With {@code claim}, no other receive can match it any more.
   */
  public @Nullable Arrival probe(int from, int tag, boolean wait, boolean claim) {
    if (!isTraced()) {
      return look(from, tag, wait, claim);
    }
    Tracer tracer = Tracing.tracer();
    int number = tracer.sought(this, from, tag);
    int recorded = tracer.recordedSource();
    Arrival found = null;
    if (recorded == Tracer.NOTHING && !wait) {
      endpoint.test(Goal.NEVER);
    } else {
      found = look(recorded < 0 ? from : recorded, tag, wait || recorded >= 0, claim);
    }
    tracer.settled(number, found == null ? Tracer.NOTHING : found.entry.source);
    return found;
  }

  /** A {@link #probe} of Huddle's own, which no trace shows. */
  public @Nullable Arrival look(int from, int tag, boolean wait, boolean claim) {
    Probe probe = new Probe(engine, this, from, tag, claim);
    if (wait) {
      endpoint.await(probe);
    } else {
      endpoint.test(probe);
    }
    return probe.found();
  }
}
