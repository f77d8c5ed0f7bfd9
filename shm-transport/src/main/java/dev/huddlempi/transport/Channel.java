package dev.huddlempi.transport;

import dev.huddlempi.transport.link.Frame;
import dev.huddlempi.transport.link.Link;
import dev.huddlempi.transport.memory.Region;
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
    endpoint.enter();
    try {

      if (synchronous || !peers[to].outbound.trySend(context, rank, tag, stamp, data)) {
        sendStarted(data, to, tag, stamp, synchronous);
      }
    } finally {
      endpoint.leave();
    }
  }

  private void sendStarted(Region data, int to, int tag, long stamp, boolean synchronous) {
    Send send = endpoint.borrowSend();
    start(send, to, data, tag, stamp, synchronous);
    endpoint.awaitLocked(send);
    endpoint.giveBack(send);
  }

  /** Sends a whole message if that takes no waiting. It may always decline. */
  public boolean sendAtOnce(Region data, int to, int tag, long stamp) {
    endpoint.enter();
    try {
      return peers[to].outbound.trySend(context, rank, tag, stamp, data);
    } finally {
      endpoint.leave();
    }
  }

  /** Starts a send. With {@code copy}, the data may be reused at once. */
  public Send startSend(
      Region data, int to, int tag, long stamp, boolean synchronous, boolean copy) {
    endpoint.enter();
    try {
      Outbound outbound = peers[to].outbound;
      if (!synchronous && outbound.trySend(context, rank, tag, stamp, data)) {
        return Send.SENT;
      }
      Send send = new Send();
      start(send, to, data, tag, stamp, synchronous);
      if (copy && !send.isMet()) {
        send.data = data.snapshot();
      }
      return send;
    } finally {
      endpoint.leave();
    }
  }

  private void start(Send send, int to, Region data, int tag, long stamp, boolean synchronous) {
    Outbound outbound = outbound(to);
    if (!outbound.hasCredit(Math.min(data.bytes(), Link.EAGER_BYTES))) {
      // A rank that only sends has not seen the credit that came back.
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
    endpoint.enter();
    try {
      return receiveLocked(room, from, tag, outcome);
    } finally {
      endpoint.leave();
    }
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
    endpoint.enter();
    try {
      return peers[to].outbound.trySend(context, rank, sendTag, stamp, data)
          ? receiveLocked(room, from, receiveTag, outcome)
          : exchangePosted(data, to, sendTag, stamp, room, from, receiveTag, outcome);
    } finally {
      endpoint.leave();
    }
  }

  private <S> S exchangePosted(
      Region data,
      int to,
      int sendTag,
      long stamp,
      Region room,
      int from,
      int receiveTag,
      Receive.Outcome<S> outcome) {
    Receive receive = postBorrowed(room, from, receiveTag);
    sendStarted(data, to, sendTag, stamp, false);
    return finish(receive, outcome);
  }

  /** If the next frame is the whole message, it is taken straight from the link. */
  private <S> S receiveLocked(Region room, int from, int tag, Receive.Outcome<S> outcome) {
    boolean mayPoll = true;
    if (engine.mayBypassQueues(context, from, tag)) {
      Peer sender = senderWithInput(from);
      if (sender == null) {
        mayPoll = endpoint.pollForFrame(from == ANY ? null : peers[from]);
        // Other threads may have made calls meanwhile.
        sender = engine.mayBypassQueues(context, from, tag) ? senderWithInput(from) : null;
      }
      S whole = sender == null ? null : takeWhole(sender, room, tag, outcome);
      if (whole != null) {
        return whole;
      }
    }
    return receivePosted(room, from, tag, outcome, mayPoll);
  }

  private @Nullable Peer senderWithInput(int from) {
    if (from == ANY) {
      return engine.nextWithInput();
    }
    return peers[from].reader.hasInput() ? peers[from] : null;
  }

  private <S> @Nullable S takeWhole(Peer sender, Region room, int tag, Receive.Outcome<S> outcome) {
    // A tracer has to hear of every receive.
    Frame frame = Tracing.ON ? null : sender.reader.takeWhole(context, tag, room);
    if (frame == null) {
      return null;
    }
    sender.inbound.refund(Credit.cost(frame.total));
    return outcome.of(frame.source, frame.tag, frame.total, frame.stamp);
  }

  /** Receives from one rank if that takes no waiting and no queue. It may always decline. */
  public <S> @Nullable S receiveAtOnce(Region room, int from, int tag, Receive.Outcome<S> outcome) {
    // Without the lock this is a hint, which spares most declines the cost of entering.
    if (!engine.isQuiet()) {
      return null;
    }
    endpoint.enter();
    try {
      return engine.mayBypassQueues(context, from, tag) && peers[from].reader.hasInput()
          ? takeWhole(peers[from], room, tag, outcome)
          : null;
    } finally {
      endpoint.leave();
    }
  }

  private <S> S receivePosted(
      Region room, int from, int tag, Receive.Outcome<S> outcome, boolean mayPoll) {
    Receive receive = postBorrowed(room, from, tag);
    if (!mayPoll) {
      endpoint.block(receive);
    }
    return finish(receive, outcome);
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
