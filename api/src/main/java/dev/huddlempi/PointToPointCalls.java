package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.runtime.check.CallSiteFile;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.PendingBuffers;
import dev.huddlempi.runtime.check.Phase;
import dev.huddlempi.runtime.check.TypeMatch;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.CompositeOperation;
import dev.huddlempi.runtime.communicator.PartitionedTransfer;
import dev.huddlempi.runtime.communicator.SendMode;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.RandomWildcards;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.UnexpectedMessage;
import dev.huddlempi.transport.protocol.WaitCondition;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A communicator's point-to-point calls: checks their arguments, and hands them to its channel. */
final class PointToPointCalls {
  private final Communicator communicator;
  private final CommunicatorState state;
  private final Channel channel;

  PointToPointCalls(Communicator communicator) {
    this.communicator = communicator;
    state = communicator.state;
    channel = state.channel;
  }

  void send(Region data, long stamp, int to, int tag, boolean synchronous) {
    if (state.canSkipChecks(to, tag)) {
      channel.send(data, to, tag, stamp, synchronous);
    } else {
      checkAndSend(data, stamp, to, tag, synchronous);
    }
  }

  private void checkAndSend(Region data, long stamp, int to, int tag, boolean synchronous) {
    if (checkDestination(to, tag)) {
      if (Checking.ON) {
        PendingBuffers.checkFree(data, false);
      }
      if (!synchronous && Scheduling.buffers()) {
        channel.startSend(data, to, tag, stamp, false, true);
      } else {
        channel.send(data, to, tag, stamp, synchronous || Checking.ON);
      }
    }
  }

  /** With {@code copy}, the buffer may be reused as soon as this returns. */
  Request start(Buf buf, long stamp, int to, int tag, SendMode mode, boolean copy) {
    checkDestination(to, tag);
    return startValidated(buf, stamp, to, tag, mode, copy);
  }

  private Request startValidated(
      Buf buf, long stamp, int to, int tag, SendMode mode, boolean copy) {
    Send send = Send.SENT;
    if (to != Mpi.PROC_NULL) {
      if (Checking.ON) {
        PendingBuffers.checkFree(buf.region(), false);
      }
      if (mode == SendMode.BUFFERED) {
        state.process.bufferedSends.send(state, buf.region(), buf.stamp(), to, tag);
        channel.pauseIfBacklogged(to);
      } else if (mode != SendMode.SYNCHRONOUS && Scheduling.buffers()) {
        startSend(buf, to, tag, stamp, false, true);
      } else {
        boolean synchronous =
            mode == SendMode.SYNCHRONOUS || (Checking.ON && mode == SendMode.STANDARD);
        send = startSend(buf, to, tag, stamp, synchronous, copy);
      }
    }
    Request request = new Request(communicator, send, null);
    // A send that owns its data need not be waited for.
    return Checking.ON
            && to != Mpi.PROC_NULL
            && (mode == SendMode.STANDARD || mode == SendMode.SYNCHRONOUS)
            && !copy
            && !TypeStamp.isObjects(stamp)
        ? request.trackedForCheck(buf.region(), false)
        : request;
  }

  Request start(Buf buf, int to, int tag, SendMode mode) {
    if (mode == SendMode.STANDARD && state.canSkipChecks(to, tag)) {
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
    return new Plan(communicator, () -> startValidated(buf, buf.stamp(), to, tag, mode, false));
  }

  Status receive(Buf buf, int from, int tag) {
    return state.canSkipReceiveChecks(from, tag) && buf.isPlain()
        ? checkFit(channel.receive(buf.memory(), pattern(from), tag, Status.OF_MESSAGE), buf)
        : checkAndReceive(buf, from, tag);
  }

  private Status checkAndReceive(Buf buf, int from, int tag) {
    if (!checkSource(from, tag)) {
      return Status.FROM_NOBODY;
    }
    if (Checking.ON) {
      PendingBuffers.checkFree(buf.region(), true);
      awaitMoreSenders(from, tag, true);
    }
    return checkFit(
        channel.receive(buf.writable(state), pattern(from), tag, Status.OF_MESSAGE), buf);
  }

  /** Under {@code --seed}, waits for slower senders; with {@code afterFirst}, once one has sent. */
  private void awaitMoreSenders(int from, int tag, boolean afterFirst) {
    if (RandomWildcards.ON && from == Mpi.ANY_SOURCE) {
      if (afterFirst) {
        channel.probe(Channel.ANY, tag, true, false);
      }
      RandomWildcards.pauseForSenders();
      channel.endpoint().test(WaitCondition.NEVER);
    }
  }

  Request startReceive(Buf buf, int from, int tag) {
    Status status =
        state.canSkipReceiveChecks(from, tag) && buf.isPlain()
            ? channel.tryReceive(buf.memory(), pattern(from), tag, false, Status.OF_MESSAGE)
            : null;
    if (status != null) {
      return Request.completed(communicator, status);
    }
    checkSource(from, tag);
    return startValidatedReceive(buf, from, tag);
  }

  private Request startValidatedReceive(Buf buf, int from, int tag) {
    if (from == Mpi.PROC_NULL) {
      return Request.completed(communicator, Status.FROM_NOBODY);
    }
    awaitMoreSenders(from, tag, false);
    Region room = buf.writable(state);
    return new Request(
        communicator,
        Checking.ON
            ? PendingBuffers.addReceive(
                room, stage -> channel.startReceive(stage, pattern(from), tag))
            : channel.startReceive(room, pattern(from), tag),
        buf);
  }

  Request startReceive(LongFunction<Region> roomForSize, int from, int tag) {
    if (!checkSource(from, tag)) {
      return Request.completed(communicator, Status.FROM_NOBODY);
    }
    awaitMoreSenders(from, tag, false);
    return new Request(communicator, channel.startReceive(roomForSize, pattern(from), tag), null)
        .trackedForCheck();
  }

  Plan planReceive(Buf buf, int from, int tag) {
    checkSource(from, tag);
    buf.writable(state);
    return new Plan(communicator, () -> startValidatedReceive(buf, from, tag));
  }

  Status sendrecv(Buf out, int to, int sendTag, Buf in, int from, int receiveTag) {
    if (!state.canSkipChecks(to, sendTag)
        || !state.canSkipChecks(from, receiveTag)
        || !out.isPlain()
        || !in.isPlain()) {
      return checkAndSendrecv(out, to, sendTag, in, from, receiveTag);
    }
    Status status =
        channel.sendrecv(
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

  Status sendrecvReplace(Buf buf, int to, int sendTag, int from, int receiveTag) {
    return state.canSkipChecks(to, sendTag)
            && state.canSkipReceiveChecks(from, receiveTag)
            && buf.isPlain()
            && channel.trySend(buf.memory(), to, sendTag, buf.stamp())
        ? receive(buf, from, receiveTag)
        : startSendrecv(buf, to, sendTag, buf, from, receiveTag, true).await();
  }

  private Status checkAndSendrecv(Buf out, int to, int sendTag, Buf in, int from, int receiveTag) {

    boolean sends = checkDestination(to, sendTag);
    boolean receives = checkSource(from, receiveTag);
    if (Checking.ON && sends && receives) {
      return startSendrecv(out, to, sendTag, in, from, receiveTag, false).await();
    }
    if (sends && receives) {
      return checkFit(
          channel.sendrecv(
              out.region(),
              to,
              sendTag,
              out.stamp(),
              in.writable(state),
              pattern(from),
              receiveTag,
              Status.OF_MESSAGE),
          in);
    }
    send(out.region(), out.stamp(), to, sendTag, false);
    return receive(in, from, receiveTag);
  }

  /** With {@code copy}, the two buffers may be the same. */
  Request startSendrecv(
      Buf out, int to, int sendTag, Buf in, int from, int receiveTag, boolean copy) {
    checkSource(from, receiveTag);
    in.writable(state);
    Request send = start(out, out.stamp(), to, sendTag, SendMode.STANDARD, copy);
    Request receive = startValidatedReceive(in, from, receiveTag);
    Operation[] parts = {requireNonNull(send.operation()), requireNonNull(receive.operation())};
    Operation both = CompositeOperation.allOf(channel.endpoint(), parts);
    if (Checking.ON) {
      PendingBuffers.merge(both, parts);
    }
    return new Request(communicator, both, in, Status.FROM_NOBODY);
  }

  /** Null if there is no message and {@code wait} is false. */
  @Nullable Message probe(int from, int tag, boolean wait, boolean claim) {
    if (!checkSource(from, tag)) {
      return new Message(communicator, null, claim);
    }
    if (RandomWildcards.ON && channel.probe(pattern(from), tag, wait, false) != null) {
      awaitMoreSenders(from, tag, false);
    }
    UnexpectedMessage message = state.process.polls.probe(channel, pattern(from), tag, wait, claim);
    return message == null ? null : new Message(communicator, message, claim);
  }

  PartitionedTransfer partition(Buf buf, int partitions, boolean sending, int peer, int tag) {
    if (sending) {
      checkDestination(peer, tag);
      buf.checkUsable();
    } else {
      checkSource(peer, tag);
      buf.writable(state);
    }
    if (peer == Mpi.ANY_SOURCE || tag == Mpi.ANY_TAG) {
      throw state.error(
          ErrorKind.ARG, "was given a wildcard, which a partitioned receive does not take.");
    }
    return new PartitionedTransfer(
        state, buf.typed(), partitions, new PartitionedTransfer.Pairing(sending, peer, tag));
  }

  private static int pattern(int source) {
    return source == Mpi.ANY_SOURCE ? Channel.ANY : source;
  }

  /** Returns false for PROC_NULL. */
  boolean checkDestination(int to, int tag) {
    state.checkOpen();
    if (tag < state.process.lowestTag) {
      throw badTag(tag);
    }
    return checkPeer("destination rank", to);
  }

  /** Returns false for PROC_NULL. */
  boolean checkSource(int from, int tag) {
    state.checkOpen();
    if (tag < state.process.lowestTag && tag != Mpi.ANY_TAG) {
      throw badTag(tag);
    }
    return from == Mpi.ANY_SOURCE || checkPeer("source rank", from);
  }

  private boolean checkPeer(String what, int peer) {
    if (peer != Mpi.PROC_NULL) {
      state.checkInRange(ErrorKind.RANK, what, peer, channel.size());
    }
    return peer != Mpi.PROC_NULL;
  }

  private RuntimeException badTag(int tag) {
    return state.error(
        ErrorKind.TAG,
        "was given %s; the valid range is %s to %s."
            .formatted(
                tag == Mpi.ANY_TAG ? "ANY_TAG, which only a receive takes" : "tag " + tag,
                state.process.lowestTag,
                Integer.MAX_VALUE));
  }

  Status checkFit(Status status, Buf room) {
    state.throwIfCopyFailed();
    if (status.bytes() > room.bytes()) {
      throw truncation(status, room);
    }
    if (Checking.ON) {
      Phase.end();
      TypeMatch.checkMessage(
          channel, status.source(), status.tag(), status.bytes(), status.stamp(), room.typed());
    }
    return status;
  }

  private RuntimeException truncation(Status status, Buf room) {
    long sent = status.count(room.type());
    return state.error(
        ErrorKind.TRUNCATE,
        "has room for %s, but rank %s sent %s (tag %s). Pass a larger buffer, or probe first for the size."
                .formatted(
                    room,
                    status.source(),
                    sent < 0 ? status.bytes() + " bytes" : String.valueOf(sent),
                    status.tag())
            + CallSiteFile.noteOnSend(channel, status.source(), status.stamp()));
  }
}
