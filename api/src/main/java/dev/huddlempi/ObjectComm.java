package dev.huddlempi;

import dev.huddlempi.collectives.AlgorithmSelector;
import dev.huddlempi.collectives.Team;
import dev.huddlempi.collectives.message.SendBlocks;
import dev.huddlempi.collectives.schedule.Kind;
import dev.huddlempi.runtime.check.CallSiteFile;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.communicator.EncodedObjects;
import dev.huddlempi.runtime.communicator.SendMode;
import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A communicator's messages and collectives for objects of up to 2 GiB encoded. Every result is a
 * copy, also of a rank's own value. Null is a value. A rank that gets nothing from a collective,
 * such as one that is not the root, gets an empty list or {@link Maybe}.
 */
public final class ObjectComm {
  private final Communicator comm;
  private final Codec codec;
  private final Team team;

  ObjectComm(Communicator comm, Codec codec) {
    this.comm = comm;
    this.codec = codec;
    team = comm.state.team;
  }

  public void send(@Nullable Object value, int to, int tag) {
    isend(value, to, tag).await();
  }

  /** Encodes the value now, so it may be changed at once. */
  public Request isend(@Nullable Object value, int to, int tag) {
    return start(value, to, tag, SendMode.STANDARD);
  }

  /** Completes only once a receive has matched. */
  public Request issend(@Nullable Object value, int to, int tag) {
    return start(value, to, tag, SendMode.SYNCHRONOUS);
  }

  Request start(@Nullable Object value, int to, int tag, SendMode mode) {
    EncodedObjects objects = objects();
    Region bytes = objects.encode(() -> value);
    Buf encoded = new Buf(bytes, Datatype.BYTE, bytes.bytes(), 0);
    objects.throwIfFailed();
    long stamp = TypeStamp.ofObjects(value instanceof Object[] array ? array.length : 1);
    return comm.messages.start(
        encoded,
        Checking.ON ? TypeStamp.withSite(stamp, CallSiteFile.here()) : stamp,
        to,
        tag,
        mode,
        false);
  }

  public <T extends @Nullable Object> Received<T> recv(int from, int tag) {
    return this.<T>irecv(from, tag).get();
  }

  /** Like {@link Communicator#recv(Class, int, int)}, with this codec and with the status. */
  public <T> Received<T> recv(Class<T> type, int from, int tag) {
    return ValueMessages.receive(comm, codec, type, from, tag);
  }

  public <T extends @Nullable Object> Pending<Received<T>> irecv(int from, int tag) {
    EncodedObjects objects = objects();
    Request request = comm.messages.startReceive(bytes -> objects.room(0, bytes), from, tag);
    return new Pending<>(
        request,
        status -> {
          if (status.source() >= 0 && !TypeStamp.isObjects(status.stamp())) {
            throw comm.state.error(
                ErrorKind.TYPE,
                "expects an object, but rank %s sent plain data (tag %s)."
                        .formatted(status.source(), status.tag())
                    + CallSiteFile.noteOnSend(comm.state.channel, status.source(), status.stamp()));
          }
          return new Received<T>(objects.<T>decodeAll(), status);
        });
  }

  public <T extends @Nullable Object> Received<T> sendrecv(
      @Nullable Object value, int to, int sendTag, int from, int recvTag) {
    return this.<T>isendrecv(value, to, sendTag, from, recvTag).get();
  }

  public <T extends @Nullable Object> Pending<Received<T>> isendrecv(
      @Nullable Object value, int to, int sendTag, int from, int recvTag) {
    comm.messages.checkSource(from, recvTag);
    // The send owns its bytes, so nothing is gained by waiting for it.
    isend(value, to, sendTag).close();
    return irecv(from, recvTag);
  }

  /** Returns the root's value. In the root's group of an intercommunicator, returns null. */
  public <T extends @Nullable Object> @Nullable T bcast(@Nullable T value, int root) {
    return this.<T>spread(Kind.BCAST, () -> value, root);
  }

  private <T extends @Nullable Object> @Nullable T spread(
      Kind kind, Supplier<@Nullable T> value, int root) {
    EncodedObjects objects = objects();
    Region encoded = isRoot(root) ? objects.encode(value) : null;
    return distribute(kind, objects, peer -> encoded, root);
  }

  /** Returns this rank's value of the root's list, which has one for each rank. */
  public <T extends @Nullable Object> @Nullable T scatter(
      @Nullable List<? extends T> values, int root) {
    EncodedObjects objects = objects();
    return distribute(
        Kind.SCATTERV, objects, isRoot(root) ? encodeEach(objects, values) : SendBlocks.NONE, root);
  }

  @SuppressWarnings("TypeParameterUnusedInFormals")
  private <T extends @Nullable Object> @Nullable T distribute(
      Kind kind, EncodedObjects objects, SendBlocks out, int root) {
    comm.launch(AlgorithmSelector.scatter(team, kind, 0, out, objects, root));
    List<T> mine = objects.decodeAll();
    return mine.isEmpty() ? null : mine.get(0);
  }

  /** At the root, every rank's value. */
  public <T extends @Nullable Object> List<T> gather(T value, int root) {
    return collect(value, root).decodeAll();
  }

  private EncodedObjects collect(@Nullable Object value, int root) {
    EncodedObjects objects = objects();
    boolean here = isRoot(root);
    Region own = root >= 0 ? objects.encode(() -> value) : null;
    comm.launch(AlgorithmSelector.gather(team, Kind.GATHERV, 0, own, here ? objects : null, root));
    return objects;
  }

  public <T extends @Nullable Object> List<T> allgather(T value) {
    return share(value).decodeAll();
  }

  private EncodedObjects share(@Nullable Object value) {
    EncodedObjects objects = objects();
    Region own = objects.encode(() -> value);
    comm.launch(AlgorithmSelector.exchange(Kind.ALLGATHERV, peer -> own, objects));
    return objects;
  }

  /** Sends value i to rank i, and returns what each rank sent to this one. */
  public <T extends @Nullable Object> List<T> alltoall(List<? extends T> values) {
    EncodedObjects objects = objects();
    comm.launch(AlgorithmSelector.exchange(Kind.ALLTOALLV, encodeEach(objects, values), objects));
    return objects.decodeAll();
  }

  private SendBlocks encodeEach(EncodedObjects objects, @Nullable List<?> values) {
    Region[] blocks = new Region[team.size()];
    if (values == null || values.size() != blocks.length) {
      Arrays.fill(
          blocks,
          objects.encode(
              () -> {
                throw comm.state.error(
                    ErrorKind.COUNT,
                    "needs %s values, one for each rank, but was given %s."
                        .formatted(blocks.length, values == null ? "null" : values.size()));
              }));
    } else {
      Arrays.setAll(blocks, peer -> objects.encode(() -> values.get(peer)));
    }
    return SendBlocks.of(blocks);
  }

  /** At the root, all values combined from the left, in rank order. */
  public <T extends @Nullable Object> Maybe<T> reduce(T value, BinaryOperator<T> op, int root) {
    return fold(gather(value, root), op);
  }

  public <T extends @Nullable Object> @Nullable T allreduce(T value, BinaryOperator<T> op) {
    if (team.isInter()) {
      return fold(allgather(value), op).get();
    }
    EncodedObjects gathered = collect(value, 0);
    try {
      return this.<T>spread(Kind.ALLREDUCE, () -> fold(gathered.<T>decodeAll(), op).get(), 0);
    } finally {
      gathered.throwIfFailed();
    }
  }

  /** The values of ranks 0 to this one, combined. */
  public <T extends @Nullable Object> T scan(T value, BinaryOperator<T> op) {
    return prefix(value, op, comm.rank() + 1).get();
  }

  /** The values of the ranks before this one, combined; none at rank 0. */
  public <T extends @Nullable Object> Maybe<T> exscan(T value, BinaryOperator<T> op) {
    return prefix(value, op, comm.rank());
  }

  private <T extends @Nullable Object> Maybe<T> prefix(T value, BinaryOperator<T> op, int ranks) {
    comm.rootless().withinOneGroup();
    return fold(share(value).<T>decodeAll(ranks), op);
  }

  /** MINLOC, at every rank: the least value, and the lowest rank that has it. */
  public <T extends Comparable<? super T>> Located<T> minloc(T value) {
    return locate(allgather(value), Located::min);
  }

  /** MAXLOC, at every rank: the greatest value, and the lowest rank that has it. */
  public <T extends Comparable<? super T>> Located<T> maxloc(T value) {
    return locate(allgather(value), Located::max);
  }

  private static <T extends Comparable<? super T>> Located<T> locate(
      List<T> values, BinaryOperator<Located<T>> op) {
    Located<T> best = new Located<>(values.get(0), 0);
    for (int rank = 1; rank < values.size(); rank++) {
      best = op.apply(best, new Located<>(values.get(rank), rank));
    }
    return best;
  }

  private static <T extends @Nullable Object> Maybe<T> fold(List<T> values, BinaryOperator<T> op) {
    if (values.isEmpty()) {
      return new Maybe<>(values);
    }
    T result = values.get(0);
    for (T next : values.subList(1, values.size())) {
      result = op.apply(result, next);
    }
    return new Maybe<>(Collections.singletonList(result));
  }

  private boolean isRoot(int root) {
    return CollectiveArguments.rooted(comm.state, team, root).isRoot();
  }

  private EncodedObjects objects() {
    return new EncodedObjects(comm.state, codec::encode, codec::decode);
  }
}
