package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.Communicator;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.dialect.DirectCalls;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.runtime.communicator.SendMode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Translates one communicator's sends, receives and probes. */
final class MessageCalls {
  final Communicator comm;

  MessageCalls(Communicator comm) {
    this.comm = comm;
  }

  void send(Object buf, int offset, int count, Datatype type, int dest, int tag) {
    if ((dest | tag) >= 0 && type != null && type.fits(buf)) {
      if (!DirectCalls.trySend(comm, buf, type.bytesTo(offset), count, type.api, dest, tag)) {
        comm.send(type.view(buf, offset, count), dest, tag);
      }
    } else {
      startAny(new ArrayItems(buf, offset, count, Datatype.given(type)), dest, tag, false).await();
    }
  }

  /** The data is copied, or has left, when this returns. */
  Request start(Object buf, int offset, int count, Datatype type, int dest, int tag) {
    if (type != null
        && type.fits(buf)
        && dest >= 0
        && DirectCalls.trySend(comm, buf, type.bytesTo(offset), count, type.api, dest, tag)) {
      return Request.ofSend(null, tag).endedEarly(comm, Extensions.EMPTY_STATUS);
    }
    return Request.ofSend(
        startAny(new ArrayItems(buf, offset, count, Datatype.given(type)), dest, tag, false), tag);
  }

  dev.huddlempi.Request startAny(ArrayItems data, int dest, int tag, boolean synchronous) {
    int to = destination(dest, tag);
    if (to == Mpi.PROC_NULL) {
      return nothing();
    }
    if (!data.type().base.isSerialized()) {
      return Extensions.isendCopy(
          comm, data.view(), to, tag, synchronous ? SendMode.SYNCHRONOUS : SendMode.STANDARD);
    }
    Object value = ObjectSlots.take(data);
    return synchronous
        ? comm.objects().issend(value, to, tag)
        : comm.objects().isend(value, to, tag);
  }

  void sendSynchronously(ArrayItems data, int dest, int tag) {
    if ((dest | tag) >= 0 && data.type().fits(data.array())) {
      comm.ssend(data.view(), dest, tag);
    } else {
      startAny(data, dest, tag, true).await();
    }
  }

  /** The request that it returns is complete, though the message may still be under way. */
  dev.huddlempi.Request startBuffered(ArrayItems data, int dest, int tag) {
    if (dest != MpjConstants.PROC_NULL) {
      AttachedBuffer.require();
      int to = destination(dest, tag);
      AttachedBuffer.track(
          data.type().base.isSerialized()
              ? Extensions.ibsendObject(comm, ObjectSlots.take(data), to, tag)
              : Extensions.isendCopy(comm, data.view(), to, tag, SendMode.EAGER));
    }
    return nothing();
  }

  private dev.huddlempi.Request nothing() {
    return comm.isend(Buf.EMPTY, Mpi.PROC_NULL, 0);
  }

  Status receive(Object buf, int offset, int count, Datatype type, int source, int tag) {
    if (source != MpjConstants.PROC_NULL && type != null && type.fits(buf)) {
      int from = source(source);
      int apiTag = MpjConstants.tagToApi(tag);
      dev.huddlempi.Status whole =
          DirectCalls.tryReceive(
              comm, buf, type.bytesTo(offset), count, type.api, from, apiTag, true);
      return Status.ofPrimitives(
          whole != null ? whole : comm.recv(type.room(buf, offset, count), from, apiTag),
          type,
          count);
    }
    return startAnyReceive(new ArrayItems(buf, offset, count, Datatype.given(type)), source, tag)
        .Wait();
  }

  Request startReceive(Object buf, int offset, int count, Datatype type, int source, int tag) {
    if (type != null && type.fits(buf) && source >= 0) {
      int items = type.clipped(buf, offset, count);
      dev.huddlempi.Status status =
          DirectCalls.tryReceive(
              comm,
              buf,
              type.bytesTo(offset),
              items,
              type.api,
              source,
              MpjConstants.tagToApi(tag),
              false);
      return status != null
          ? Request.ofPrimitives(null, type, count).endedEarly(comm, status)
          : Request.ofPrimitives(
              comm.irecv(type.view(buf, offset, items), source, MpjConstants.tagToApi(tag)),
              type,
              count);
    }
    return startAnyReceive(new ArrayItems(buf, offset, count, Datatype.given(type)), source, tag);
  }

  private Request startAnyReceive(ArrayItems room, int source, int tag) {
    int from = source(source);
    int apiTag = MpjConstants.tagToApi(tag);
    if (room.type().base.isSerialized()) {
      return Request.ofObjects(new ObjectReceive(comm, room, from, apiTag));
    }
    Buf target = from == Mpi.PROC_NULL ? Buf.EMPTY : room.room();
    return Request.ofPrimitives(comm.irecv(target, from, apiTag), room.type(), room.count());
  }

  /** An exchange of any kind: the send has its own copy before the receive can write. */
  Status exchange(
      ArrayItems data, int dest, int sendTag, ArrayItems room, int source, int receiveTag) {
    dev.huddlempi.Request send = startAny(data, dest, sendTag, false);
    Status status = startAnyReceive(room, source, receiveTag).Wait();
    send.await();
    return status;
  }

  Status probe(int source, int tag) {
    return Status.ofProbe(comm.probe(source(source), MpjConstants.tagToApi(tag)));
  }

  @Nullable Status tryProbe(int source, int tag) {
    Optional<dev.huddlempi.Status> message =
        comm.iprobe(source(source), MpjConstants.tagToApi(tag));
    return message.isPresent() ? Status.ofProbe(message.get()) : null;
  }

  int source(int rank) {
    return rank >= 0
        ? rank
        : rank == MpjConstants.ANY_SOURCE ? Mpi.ANY_SOURCE : nobody("source", rank);
  }

  private int destination(int rank, int tag) {
    if (tag < 0) {
      MpjErrors.breach("was given a negative tag. The standard's tags are 0 or more.");
    }
    return rank >= 0 ? rank : nobody("destination", rank);
  }

  /** The API has its own meanings for negative ranks, so it must not see the others. */
  private int nobody(String role, int rank) {
    if (rank != MpjConstants.PROC_NULL) {
      int peers = comm instanceof dev.huddlempi.Intercomm inter ? inter.remoteSize() : comm.size();
      throw MpjErrors.of(
          ErrorClass.RANK,
          "was given " + role + " rank " + rank + "; the valid range is 0 to " + (peers - 1) + ".");
    }
    return Mpi.PROC_NULL;
  }
}
