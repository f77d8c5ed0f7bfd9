package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import java.util.Optional;

/**
 * A communicator's sends and receives. Tags run from 0 to {@link Integer#MAX_VALUE}. A standard
 * send of up to 128 KiB completes without waiting for its receive.
 */
public abstract class PointToPoint extends Collectives<Void> {
  abstract Messenger messenger();

  public final void send(Buf buf, int to, int tag) {
    messenger().send(buf.region(), buf.stamp(), to, tag, false);
  }

  /** Returns only once a receive has matched. */
  public final void ssend(Buf buf, int to, int tag) {
    messenger().send(buf.region(), buf.stamp(), to, tag, true);
  }

  /** Returns at once, using the room given to {@link Mpi#attachBuffer}. */
  public final void bsend(Buf buf, int to, int tag) {
    ibsend(buf, to, tag);
  }

  /** For a receive that is already posted. Here it is a standard send. */
  public final void rsend(Buf buf, int to, int tag) {
    send(buf, to, tag);
  }

  public final Request isend(Buf buf, int to, int tag) {
    return messenger().start(buf, to, tag, SendMode.STANDARD);
  }

  public final Request issend(Buf buf, int to, int tag) {
    return messenger().start(buf, to, tag, SendMode.SYNCHRONOUS);
  }

  public final Request ibsend(Buf buf, int to, int tag) {
    return messenger().start(buf, to, tag, SendMode.BUFFERED);
  }

  public final Request irsend(Buf buf, int to, int tag) {
    return isend(buf, to, tag);
  }

  public final Plan sendInit(Buf buf, int to, int tag) {
    return messenger().plan(buf, to, tag, SendMode.STANDARD);
  }

  public final Plan ssendInit(Buf buf, int to, int tag) {
    return messenger().plan(buf, to, tag, SendMode.SYNCHRONOUS);
  }

  public final Plan bsendInit(Buf buf, int to, int tag) {
    return messenger().plan(buf, to, tag, SendMode.BUFFERED);
  }

  public final Plan rsendInit(Buf buf, int to, int tag) {
    return sendInit(buf, to, tag);
  }

  /** A shorter message leaves the rest of the buffer alone; a longer one is an error. */
  public final Status recv(Buf buf, int from, int tag) {
    return messenger().receive(buf, from, tag);
  }

  public final Request irecv(Buf buf, int from, int tag) {
    return messenger().startReceive(buf, from, tag);
  }

  public final Plan recvInit(Buf buf, int from, int tag) {
    return messenger().planReceive(buf, from, tag);
  }

  /** Sends and receives at once, so that ranks in a ring cannot block each other. */
  public final Status sendrecv(Buf out, int to, int sendTag, Buf in, int from, int recvTag) {
    return messenger().exchange(out, to, sendTag, in, from, recvTag);
  }

  public final Request isendrecv(Buf out, int to, int sendTag, Buf in, int from, int recvTag) {
    return messenger().startExchange(out, to, sendTag, in, from, recvTag, false);
  }

  /** Sends what the buffer holds, and receives into it. */
  public final Status sendrecvReplace(Buf buf, int to, int sendTag, int from, int recvTag) {
    return messenger().replace(buf, to, sendTag, from, recvTag);
  }

  public final Request isendrecvReplace(Buf buf, int to, int sendTag, int from, int recvTag) {
    return messenger().startExchange(buf, to, sendTag, buf, from, recvTag, true);
  }

  /** Waits for a message, and leaves it to be received. */
  public final Status probe(int from, int tag) {
    return requireNonNull(messenger().probe(from, tag, true, false)).status();
  }

  public final Optional<Status> iprobe(int from, int tag) {
    Message message = messenger().probe(from, tag, false, false);
    return message == null ? Optional.empty() : Optional.of(message.status());
  }

  /** Waits for a message, and sets it aside, so that no other thread can take it. */
  public final Message mprobe(int from, int tag) {
    return requireNonNull(messenger().probe(from, tag, true, true));
  }

  public final Optional<Message> improbe(int from, int tag) {
    return Optional.ofNullable(messenger().probe(from, tag, false, true));
  }

  /**
   * Plans a send whose equal partitions leave one by one, as they become ready. It pairs with a
   * {@link #precvInit} in the order of these calls, and never with a plain receive.
   */
  public final PartitionedSend psendInit(Buf buf, int partitions, int to, int tag) {
    return new PartitionedSend(Partitioning.ofSend(communicator(), buf, partitions, to, tag));
  }

  /** The sender may use another number of partitions. There are no wildcards. */
  public final PartitionedReceive precvInit(Buf buf, int partitions, int from, int tag) {
    return new PartitionedReceive(
        Partitioning.ofReceive(communicator(), buf, partitions, from, tag));
  }
}
