package dev.huddlempi;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.MatchingContext;
import dev.huddlempi.transport.protocol.RandomWildcards;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import dev.huddlempi.transport.segment.AwaitedAction;
import java.util.List;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A communicator's point-to-point calls: checks their arguments, and hands them to its channel. */
final class Messenger implements MatchingContext.Owner {
  private final Communicator communicator;
  private final Session session;
  private final Channel channel;
  private final int peers;

  Messenger(Communicator communicator, Session session, long context, Group group, int rank) {
    this.communicator = communicator;
    this.session = session;
    channel = new Channel(session.endpoint(), context, group.members(), rank, this);
    peers = channel.size();
  }

  Channel channel() {
    return channel;
  }

  Communicator communicator() {
    return communicator;
  }

  @Override
  public String title() {
    return communicator.toString();
  }

  @Override
  public boolean carriesProgramMessages(MatchingContext other) {
    return other == channel && !communicator.isInternal();
  }

  void send(Region data, long stamp, int to, int tag, boolean synchronous) {
    if (isPlain(to, tag)) {
      channel.send(data, to, tag, stamp, synchronous);
    } else {
      sendChecked(data, stamp, to, tag, synchronous);
    }
  }

  private void sendChecked(Region data, long stamp, int to, int tag, boolean synchronous) {
    if (checkDestination(to, tag)) {
      if (Checking.ON) {
        InFlight.checkFree(data, false);
      }
      channel.send(data, to, tag, stamp, synchronous || forbidsBuffering());
    }
  }

  private boolean forbidsBuffering() {
    return Checking.ON && !communicator.isInternal();
  }

  /** With {@code copy}, the buffer may be reused as soon as this returns. */
  Request start(Buf buf, long stamp, int to, int tag, SendMode mode, boolean copy) {
    checkDestination(to, tag);
    return startChecked(buf, stamp, to, tag, mode, copy);
  }

  private Request startChecked(Buf buf, long stamp, int to, int tag, SendMode mode, boolean copy) {
    Send send = Send.SENT;
    if (to != Mpi.PROC_NULL) {
      if (Checking.ON) {
        InFlight.checkFree(buf.region(), false);
      }
      if (mode == SendMode.BUFFERED) {
        session.bufferedSends().send(communicator, buf, to, tag);
        channel.pauseIfBacklogged(to);
      } else {
        boolean synchronous =
            mode == SendMode.SYNCHRONOUS || (forbidsBuffering() && mode == SendMode.STANDARD);
        send = startSend(buf, to, tag, stamp, synchronous, copy);
        // A send that owns its data need not be waited for.
        if (Checking.ON && synchronous && !copy && !Stamp.isObjects(stamp)) {
          InFlight.add(send, buf.region(), false);
        }
      }
    }
    return new Request(communicator, send, null);
  }

  Request start(Buf buf, int to, int tag, SendMode mode) {
    if (mode == SendMode.STANDARD && isPlain(to, tag)) {
      return new Request(communicator, startSend(buf, to, tag, buf.stamp(), false, false), null);
    }
    return start(buf, buf.stamp(), to, tag, mode, false);
  }

  private Send startSend(Buf buf, int to, int tag, long stamp, boolean synchronous, boolean copy) {
    Send send = channel.startSend(buf.region(), to, tag, stamp, synchronous, copy);
    if (!send.isMet()) {
      channel.pauseIfBacklogged(to);
    }
    return send;
  }

  Plan plan(Buf buf, int to, int tag, SendMode mode) {
    checkDestination(to, tag);
    return new Plan(communicator, () -> startChecked(buf, buf.stamp(), to, tag, mode, false));
  }

  Status receive(Buf buf, int from, int tag) {
    return isPlainSource(from, tag) && buf.isPlain()
        ? checkFit(channel.receive(buf.memory(), pattern(from), tag, Status.OF_MESSAGE), buf)
        : receiveChecked(buf, from, tag);
  }

  private Status receiveChecked(Buf buf, int from, int tag) {
    if (!checkSource(from, tag)) {
      return Status.FROM_NOBODY;
    }
    if (Checking.ON) {
      InFlight.checkFree(buf.region(), true);
      gatherSenders(from, tag, true);
    }
    return checkFit(
        channel.receive(communicator.writable(buf), pattern(from), tag, Status.OF_MESSAGE), buf);
  }

  private void gatherSenders(int from, int tag, boolean afterFirst) {
    if (RandomWildcards.ON && from == Mpi.ANY_SOURCE) {
      if (afterFirst) {
        channel.probeUntraced(Channel.ANY, tag, true, false);
      }
      RandomWildcards.pauseForSenders();
      channel.endpoint().test(WaitCondition.NEVER);
    }
  }

  Request startReceive(Buf buf, int from, int tag) {
    Status status =
        isPlainSource(from, tag) && buf.isPlain()
            ? channel.tryReceive(buf.memory(), pattern(from), tag, false, Status.OF_MESSAGE)
            : null;
    if (status != null) {
      return Request.completed(communicator, status);
    }
    checkSource(from, tag);
    return startCheckedReceive(buf, from, tag);
  }

  private Request startCheckedReceive(Buf buf, int from, int tag) {
    if (from == Mpi.PROC_NULL) {
      return Request.completed(communicator, Status.FROM_NOBODY);
    }
    gatherSenders(from, tag, false);
    Region room = communicator.writable(buf);
    return new Request(
        communicator,
        Checking.ON
            ? InFlight.addReceive(room, stage -> channel.startReceive(stage, pattern(from), tag))
            : channel.startReceive(room, pattern(from), tag),
        buf);
  }

  Request startReceive(LongFunction<Region> roomForSize, int from, int tag) {
    if (!checkSource(from, tag)) {
      return Request.completed(communicator, Status.FROM_NOBODY);
    }
    gatherSenders(from, tag, false);
    return new Request(communicator, channel.startReceive(roomForSize, pattern(from), tag), null)
        .watched(Regions.EMPTY, true);
  }

  Plan planReceive(Buf buf, int from, int tag) {
    checkSource(from, tag);
    communicator.writable(buf);
    return new Plan(communicator, () -> startCheckedReceive(buf, from, tag));
  }

  Status exchange(Buf out, int to, int sendTag, Buf in, int from, int receiveTag) {
    if (!isPlain(to, sendTag) || !isPlain(from, receiveTag) || !out.isPlain() || !in.isPlain()) {
      return exchangeChecked(out, to, sendTag, in, from, receiveTag);
    }
    Status status =
        channel.exchange(
            out.memory(),
            to,
            sendTag,
            out.stamp(),
            in.memory(),
            from,
            receiveTag,
            Status.OF_MESSAGE);
    return checkFit(status, in);
  }

  Status replace(Buf buf, int to, int sendTag, int from, int receiveTag) {
    return isPlain(to, sendTag)
            && isPlainSource(from, receiveTag)
            && buf.isPlain()
            && channel.trySend(buf.memory(), to, sendTag, buf.stamp())
        ? receive(buf, from, receiveTag)
        : startExchange(buf, to, sendTag, buf, from, receiveTag, true).await();
  }

  /** Whether a call needs no further look at its peer and tag. */
  boolean isPlain(int peer, int tag) {
    return !Checking.ON && (peer | tag) >= 0 && peer < peers && communicator.isUsable();
  }

  /** The same for a receive, which may have wildcards. */
  boolean isPlainSource(int from, int tag) {
    return isPlain(
        from == Mpi.ANY_SOURCE && !RandomWildcards.ON ? 0 : from, tag == Mpi.ANY_TAG ? 0 : tag);
  }

  private Status exchangeChecked(Buf out, int to, int sendTag, Buf in, int from, int receiveTag) {

    boolean sends = checkDestination(to, sendTag);
    boolean receives = checkSource(from, receiveTag);
    if (Checking.ON && sends && receives) {
      return startExchange(out, to, sendTag, in, from, receiveTag, false).await();
    }
    if (sends && receives) {
      return checkFit(
          channel.exchange(
              out.region(),
              to,
              sendTag,
              out.stamp(),
              communicator.writable(in),
              pattern(from),
              receiveTag,
              Status.OF_MESSAGE),
          in);
    }
    send(out.region(), out.stamp(), to, sendTag, false);
    return receive(in, from, receiveTag);
  }

  /** With {@code copy}, the two buffers may be the same. */
  Request startExchange(
      Buf out, int to, int sendTag, Buf in, int from, int receiveTag, boolean copy) {
    checkSource(from, receiveTag);
    communicator.writable(in);
    Request send = start(out, out.stamp(), to, sendTag, SendMode.STANDARD, copy);
    Request receive = startCheckedReceive(in, from, receiveTag);
    SendAndReceive both = SendAndReceive.of(channel.endpoint(), send, receive);
    if (Checking.ON) {
      InFlight.merge(both, send, receive);
    }
    return new Request(communicator, both, in);
  }

  /** Null if there is no message and {@code wait} is false. */
  @Nullable Message probe(int from, int tag, boolean wait, boolean claim) {
    if (!checkSource(from, tag)) {
      return new Message(communicator, null);
    }
    if (RandomWildcards.ON && channel.probeUntraced(pattern(from), tag, wait, false) != null) {
      gatherSenders(from, tag, false);
    }
    UnexpectedMessage arrival = channel.probe(pattern(from), tag, wait, claim);
    if (arrival != null) {
      return new Message(communicator, arrival);
    }
    Polls polls = session.polls();
    if (polls.countMiss()) {
      polls.record(
          List.of(new WaitDependency(AwaitedAction.SEND, channel, pattern(from), tag, "")));
    }
    return null;
  }

  static int pattern(int source) {
    return source == Mpi.ANY_SOURCE ? Channel.ANY : source;
  }

  /** Returns whether there is a peer at all. */
  boolean checkDestination(int to, int tag) {
    communicator.checkOpen();
    if (tag < session.lowestTag()) {
      throw badTag(tag);
    }
    return (to >= 0 && to < peers) || checkNobody("destination rank", to);
  }

  /** Returns whether there is a peer at all. */
  boolean checkSource(int from, int tag) {
    communicator.checkOpen();
    if (tag < session.lowestTag() && tag != Mpi.ANY_TAG) {
      throw badTag(tag);
    }
    return (from >= Mpi.ANY_SOURCE && from < peers) || checkNobody("source rank", from);
  }

  private boolean checkNobody(String what, int peer) {
    if (peer != Mpi.PROC_NULL) {
      throw communicator.error(ErrorClass.RANK, Checks.outOfRange(what, peer, peers));
    }
    return false;
  }

  private MpiException badTag(int tag) {
    return communicator.error(
        ErrorClass.TAG,
        "was given "
            + (tag == Mpi.ANY_TAG ? "ANY_TAG, which only a receive takes" : "tag " + tag)
            + "; the valid range is "
            + session.lowestTag()
            + " to "
            + Integer.MAX_VALUE
            + ".");
  }

  Status checkFit(Status status, Buf room) {
    communicator.checkCopies();
    if (status.bytes() > room.bytes()) {
      throw truncation(status, room);
    }
    if (Checking.ON) {
      TypeMatch.check(communicator, status, room);
    }
    return status;
  }

  private MpiException truncation(Status status, Buf room) {
    long sent = status.count(room.type());
    return communicator.error(
        ErrorClass.TRUNCATE,
        "has room for "
            + room
            + ", but rank "
            + status.source()
            + " sent "
            + (sent < 0 ? status.bytes() + " bytes" : String.valueOf(sent))
            + " (tag "
            + status.tag()
            + "). Pass a larger buffer, or probe first for the size.");
  }
}
