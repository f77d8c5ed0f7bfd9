package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.Collective;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.reduce.Reduction;
import dev.huddlempi.collectives.schedule.MismatchException;
import dev.huddlempi.runtime.check.BlockCheck;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Leaks;
import dev.huddlempi.runtime.communicator.CommunicatorSplit;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.Contexts;
import dev.huddlempi.runtime.communicator.SendMode;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Regions;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A group of ranks, and a space in which their messages cannot meet anyone else's. It is a {@link
 * Comm}, whose ranks talk to each other, or an {@link Intercomm}, whose ranks talk to another
 * group. {@link Comm} has a guide to the calls.
 *
 * <p>Tags run from 0 to {@link Integer#MAX_VALUE}. A standard send of up to 128 KiB completes
 * without waiting for its receive.
 */
public abstract class Communicator extends Collectives<Void> implements AutoCloseable {
  final CommunicatorState state;
  final PointToPointCalls messages;
  private final Group group;
  private final Attributes attributes = new Attributes();
  private volatile ErrorHandler errorHandler = ErrorHandler.THROW;
  private volatile Info info = Info.EMPTY;

  Communicator(CommunicatorState state) {
    this.state = state;
    group = new Group(state.members);
    messages = new PointToPointCalls(this);
  }

  public final int rank() {
    return state.rank();
  }

  /** The number of ranks in this rank's own group. */
  public final int size() {
    return group.size();
  }

  public final Group group() {
    return group;
  }

  public final void send(Buf buf, int to, int tag) {
    messages.send(buf.region(), buf.stamp(), to, tag, false);
  }

  /**
   * Sends a value: a primitive, a string, an array, a record of primitives, or anything
   * serializable. {@link #recv(Class, int, int)} receives it.
   */
  public final <T extends @Nullable Object> void send(T value, int to, int tag) {
    ValueMessages.send(this, value, to, tag);
  }

  /** Sends a value or a {@link Buf} with tag 0. */
  public final <T extends @Nullable Object> void send(T value, int to) {
    send(value, to, 0);
  }

  /** Returns only once a receive has matched. */
  public final void ssend(Buf buf, int to, int tag) {
    messages.send(buf.region(), buf.stamp(), to, tag, true);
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
    return messages.start(buf, to, tag, SendMode.STANDARD);
  }

  public final Request issend(Buf buf, int to, int tag) {
    return messages.start(buf, to, tag, SendMode.SYNCHRONOUS);
  }

  public final Request ibsend(Buf buf, int to, int tag) {
    return messages.start(buf, to, tag, SendMode.BUFFERED);
  }

  public final Request irsend(Buf buf, int to, int tag) {
    return isend(buf, to, tag);
  }

  public final Plan sendInit(Buf buf, int to, int tag) {
    return messages.plan(buf, to, tag, SendMode.STANDARD);
  }

  public final Plan ssendInit(Buf buf, int to, int tag) {
    return messages.plan(buf, to, tag, SendMode.SYNCHRONOUS);
  }

  public final Plan bsendInit(Buf buf, int to, int tag) {
    return messages.plan(buf, to, tag, SendMode.BUFFERED);
  }

  public final Plan rsendInit(Buf buf, int to, int tag) {
    return sendInit(buf, to, tag);
  }

  /** A shorter message leaves the rest of the buffer alone; a longer one is an error. */
  public final Status recv(Buf buf, int from, int tag) {
    return messages.receive(buf, from, tag);
  }

  /** Receives a message with any tag. */
  public final Status recv(Buf buf, int from) {
    return recv(buf, from, Mpi.ANY_TAG);
  }

  /**
   * Receives a value of a class, such as {@code int.class}, {@code String.class} or {@code
   * double[].class}. An array gets the length of the message. Another type than the sender's is an
   * error. From {@link Mpi#PROC_NULL} comes null.
   */
  public final <T> @Nullable T recv(Class<T> type, int from, int tag) {
    Received<T> received = objects().recv(type, from, tag);
    return received.isPresent() ? received.get() : null;
  }

  /** Receives a value with any tag. */
  public final <T> @Nullable T recv(Class<T> type, int from) {
    return recv(type, from, Mpi.ANY_TAG);
  }

  public final Request irecv(Buf buf, int from, int tag) {
    return messages.startReceive(buf, from, tag);
  }

  public final Plan recvInit(Buf buf, int from, int tag) {
    return messages.planReceive(buf, from, tag);
  }

  /** Sends and receives at once, so that ranks in a ring cannot block each other. */
  public final Status sendrecv(
      Buf sendBuf, int to, int sendTag, Buf recvBuf, int from, int recvTag) {
    return messages.sendrecv(sendBuf, to, sendTag, recvBuf, from, recvTag);
  }

  public final Request isendrecv(
      Buf sendBuf, int to, int sendTag, Buf recvBuf, int from, int recvTag) {
    return messages.startSendrecv(sendBuf, to, sendTag, recvBuf, from, recvTag, false);
  }

  /** Sends what the buffer holds, and receives into it. */
  public final Status sendrecvReplace(Buf buf, int to, int sendTag, int from, int recvTag) {
    return messages.sendrecvReplace(buf, to, sendTag, from, recvTag);
  }

  public final Request isendrecvReplace(Buf buf, int to, int sendTag, int from, int recvTag) {
    return messages.startSendrecv(buf, to, sendTag, buf, from, recvTag, true);
  }

  /** Waits for a message, and leaves it to be received. */
  public final Status probe(int from, int tag) {
    return requireNonNull(messages.probe(from, tag, true, false)).status();
  }

  public final Optional<Status> iprobe(int from, int tag) {
    Message message = messages.probe(from, tag, false, false);
    return message == null ? Optional.empty() : Optional.of(message.status());
  }

  /** Waits for a message, and sets it aside, so that no other thread can take it. */
  public final Message mprobe(int from, int tag) {
    return requireNonNull(messages.probe(from, tag, true, true));
  }

  public final Optional<Message> improbe(int from, int tag) {
    return Optional.ofNullable(messages.probe(from, tag, false, true));
  }

  /**
   * Plans a send whose equal partitions leave one by one, as they become ready. It pairs with a
   * {@link #precvInit} in the order of these calls, and never with a plain receive.
   */
  public final PartitionedSend psendInit(Buf buf, int partitions, int to, int tag) {
    return new PartitionedSend(this, messages.partition(buf, partitions, true, to, tag));
  }

  /** The sender may use another number of partitions. There are no wildcards. */
  public final PartitionedReceive precvInit(Buf buf, int partitions, int from, int tag) {
    return new PartitionedReceive(this, messages.partition(buf, partitions, false, from, tag), buf);
  }

  /** The collectives that start and return at once. Several may be under way together. */
  public final Collectives<Request> nonblocking() {
    return new CollectiveView<>(this, state.team, CollectiveForm::nonblocking);
  }

  /** The collectives that are planned once and started many times. */
  public final Collectives<Plan> persistent() {
    return new CollectiveView<>(this, state.team, CollectiveForm::persistent);
  }

  /** Messages and collectives of objects, with {@link Codec#serialization}. */
  public final ObjectComm objects() {
    return objects(Codec.serialization());
  }

  public final ObjectComm objects(Codec codec) {
    return new ObjectComm(this, codec);
  }

  @Override
  public final Void barrier() {
    state.barrier();
    return CollectiveForm.nothing();
  }

  @Override
  public final Void allreduce(Buf sendBuf, Buf recvBuf, Op op) {
    if (Checking.ON) {
      return super.allreduce(sendBuf, recvBuf, op);
    }
    state.checkOpen();
    // A predefined operation on two like buffers skips CollectiveArguments, and so allocates
    // nothing.
    Reduction predefined = op.predefinedFor(recvBuf.type());
    if (predefined == null
        || sendBuf.type() != recvBuf.type()
        || sendBuf.bytes() != recvBuf.bytes()
        || recvBuf.bytes() == 0) {
      return sendBuf == Buf.IN_PLACE
              && predefined != null
              && recvBuf.bytes() > 0
              && !state.team.isInter()
          ? allreduce(recvBuf, recvBuf, op)
          : super.allreduce(sendBuf, recvBuf, op);
    }
    try {
      state.team.allreduce(sendBuf.region(), recvBuf.writable(state), predefined);
      return CollectiveForm.nothing();
    } catch (MismatchException mismatch) {
      throw state.error(mismatch);
    }
  }

  /** Collective: a communicator of the same ranks, with its own space of messages. */
  public abstract Communicator dup();

  /** A {@link #dup} that does not wait for the other ranks. */
  public abstract Pending<? extends Communicator> idup();

  public final Similarity compare(Communicator other) {
    if (other == this) {
      return Similarity.IDENTICAL;
    }
    Similarity ofPeers = new Group(state.peers).compare(new Group(other.state.peers));
    Similarity worse = Collections.max(List.of(group.compare(other.group), ofPeers));
    return worse == Similarity.IDENTICAL ? Similarity.CONGRUENT : worse;
  }

  /** The name by which reports refer to this communicator; empty at first. */
  public final String name() {
    return state.name;
  }

  public final void setName(String newName) {
    state.name = newName;
  }

  public final Info info() {
    return info;
  }

  /** Huddle keeps the hints, and acts on none. */
  public final void setInfo(Info hints) {
    info = hints;
  }

  public final Attributes attributes() {
    return attributes;
  }

  public final ErrorHandler errorHandler() {
    return errorHandler;
  }

  /** Communicators made from this one inherit the handler. */
  public final void setErrorHandler(ErrorHandler handler) {
    errorHandler = handler;
    state.errorHandler =
        handler == ErrorHandler.THROW ? null : error -> handler.handle(this, (MpiException) error);
  }

  /** MPI's Comm_free. Operations under way still complete. Closing twice does nothing. */
  @Override
  public final void close() {
    checkNotPredefined("free");
    if (!state.isFreed()) {
      attributes.clear();
      state.free();
    }
  }

  /** Collective: closes this communicator once each of its ranks has called this or has ended. */
  public final void disconnect() {
    state.checkOpen();
    checkNotPredefined("disconnect");
    state.disconnect();
    close();
  }

  private void checkNotPredefined(String verb) {
    if (state.context == Contexts.WORLD || state.context == Contexts.SELF) {
      throw state.error(ErrorKind.COMM, "cannot " + verb + " " + this + ".");
    }
  }

  @Override
  public final String toString() {
    return state.toString();
  }

  /** Collective: makes a duplicate in a context that the first rank chooses. */
  final <C extends Communicator> C duplicate(Function<CommunicatorState, C> maker) {
    long[] context = new long[1];
    state.run(state.everyone, shareContext(context), BlockCheck.NONE);
    C duplicate = inherit(maker.apply(state.duplicate(context[0])));
    attributes.copyTo(duplicate.attributes());
    return duplicate;
  }

  final <C extends Communicator> Pending<C> startDuplicate(Function<CommunicatorState, C> maker) {
    long[] context = new long[1];
    Attributes atTheCall = new Attributes();
    attributes.copyTo(atTheCall);
    return new Pending<>(
        CollectiveForm.nonblocking(this, state.everyone, shareContext(context), BlockCheck.NONE),
        status -> {
          C duplicate = inherit(maker.apply(state.duplicate(context[0])));
          atTheCall.moveTo(duplicate.attributes());
          return duplicate;
        });
  }

  private Collective shareContext(long[] context) {
    context[0] = state.process.contexts.next();
    return AlgorithmSelector.bcast(state.everyone, Regions.of(context), 0);
  }

  final <C extends Communicator> Optional<C> split(
      OptionalInt color, int key, Function<CommunicatorState, C> maker) {
    return Optional.ofNullable(CommunicatorSplit.split(state, color, key))
        .map(maker)
        .map(this::inherit);
  }

  final <C extends Communicator> C inherit(C child) {
    child.setErrorHandler(errorHandler);
    // Finalize ends the connections to other jobs, so a program may leave those to it.
    if (Checking.ON && child.state.isWithinJob()) {
      Leaks.addHandle(child.state, () -> child.state.role().name().toLowerCase(Locale.ROOT));
    }
    return child;
  }

  @Override
  final CommunicatorState state() {
    return state;
  }

  @Override
  final Team team() {
    return state.team;
  }

  @Override
  final Void launch(Collective collective, BlockCheck check) {
    state.run(state.team, collective, check);
    return CollectiveForm.nothing();
  }

  final Group checkSubgroup(Group members) {
    int strangers = members.difference(group()).size();
    if (strangers > 0) {
      throw state.error(
          ErrorKind.GROUP,
          "was given a group of which %s of %s members are not in %s."
              .formatted(strangers, members.size(), this));
    }
    return members;
  }
}
