package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.Communicator;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.dialect.FastPathCalls;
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
    if ((dest | tag) >= 0 && type != null && type.isArrayOfBase(buf)) {
      if (!FastPathCalls.trySend(comm, buf, type.bytesTo(offset), count, type.api, dest, tag)) {
        comm.send(type.view(buf, offset, count), dest, tag);
      }
    } else {
      startSend(new ArrayItems(buf, offset, count, type), dest, tag, false).await();
    }
  }

  /** Starts a send. When this returns, the data has been sent or copied. */
  Request start(Object buf, int offset, int count, Datatype type, int dest, int tag) {
    if (type != null
        && type.isArrayOfBase(buf)
        && dest >= 0
        && FastPathCalls.trySend(comm, buf, type.bytesTo(offset), count, type.api, dest, tag)) {
      return Request.ofSend(null, tag).completedWith(comm, Extensions.EMPTY_STATUS);
    }
    return Request.ofSend(
        startSend(new ArrayItems(buf, offset, count, type), dest, tag, false), tag);
  }

  dev.huddlempi.Request startSend(ArrayItems data, int dest, int tag, boolean synchronous) {
    int to = destination(dest, tag);
    if (to == Mpi.PROC_NULL) {
      return completedRequest();
    }
    if (!data.type().base.isSerialized()) {
      return Extensions.isendCopy(
          comm, data.view(), to, tag, synchronous ? SendMode.SYNCHRONOUS : SendMode.STANDARD);
    }
    Object value = ObjectArrays.toMessage(data);
    return synchronous
        ? comm.objects().issend(value, to, tag)
        : comm.objects().isend(value, to, tag);
  }

  void sendSynchronously(ArrayItems data, int dest, int tag) {
    if ((dest | tag) >= 0 && data.type().isArrayOfBase(data.array())) {
      comm.ssend(data.view(), dest, tag);
    } else {
      startSend(data, dest, tag, true).await();
    }
  }

  /** Starts a buffered send. The request is already complete, even if the message has not left. */
  dev.huddlempi.Request startBuffered(ArrayItems data, int dest, int tag) {
    if (dest != MpjConstants.PROC_NULL) {
      AttachedBuffer.require();
      int to = destination(dest, tag);
      AttachedBuffer.track(
          data.type().base.isSerialized()
              ? Extensions.ibsendObject(comm, ObjectArrays.toMessage(data), to, tag)
              : Extensions.isendCopy(comm, data.view(), to, tag, SendMode.STANDARD_UNCHECKED));
    }
    return completedRequest();
  }

  private dev.huddlempi.Request completedRequest() {
    return comm.isend(Buf.EMPTY, Mpi.PROC_NULL, 0);
  }

  Status receive(Object buf, int offset, int count, Datatype type, int source, int tag) {
    if (source != MpjConstants.PROC_NULL && type != null && type.isArrayOfBase(buf)) {
      int from = source(source);
      int apiTag = MpjConstants.tagToApi(tag);
      dev.huddlempi.Status direct =
          FastPathCalls.tryReceive(
              comm, buf, type.bytesTo(offset), count, type.api, from, apiTag, true);
      return Status.ofPrimitives(
          direct != null ? direct : comm.recv(type.receiveView(buf, offset, count), from, apiTag),
          type,
          count);
    }
    return startReceive(new ArrayItems(buf, offset, count, type), source, tag).Wait();
  }

  Request startReceive(Object buf, int offset, int count, Datatype type, int source, int tag) {
    if (type != null && type.isArrayOfBase(buf) && source >= 0) {
      int items = type.countThatFits(buf, offset, count);
      int apiTag = MpjConstants.tagToApi(tag);
      dev.huddlempi.Status status =
          FastPathCalls.tryReceive(
              comm, buf, type.bytesTo(offset), items, type.api, source, apiTag, false);
      return status != null
          ? Request.ofPrimitives(null, type, count).completedWith(comm, status)
          : Request.ofPrimitives(
              comm.irecv(type.view(buf, offset, items), source, apiTag), type, count);
    }
    return startReceive(new ArrayItems(buf, offset, count, type), source, tag);
  }

  private Request startReceive(ArrayItems recv, int source, int tag) {
    int from = source(source);
    int apiTag = MpjConstants.tagToApi(tag);
    if (recv.type().base.isSerialized()) {
      return Request.ofObjects(new ObjectReceive(comm, recv, from, apiTag));
    }
    Buf target = from == Mpi.PROC_NULL ? Buf.EMPTY : recv.receiveView();
    return Request.ofPrimitives(comm.irecv(target, from, apiTag), recv.type(), recv.count());
  }

  /** Sendrecv for any buffers. They may overlap, because the send copies its data first. */
  Status exchange(
      ArrayItems data, int dest, int sendTag, ArrayItems recv, int source, int receiveTag) {
    dev.huddlempi.Request send = startSend(data, dest, sendTag, false);
    Status status = startReceive(recv, source, receiveTag).Wait();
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
        : rank == MpjConstants.ANY_SOURCE ? Mpi.ANY_SOURCE : requireProcNull("source", rank);
  }

  private int destination(int rank, int tag) {
    if (tag < 0) {
      Extensions.tolerate("was given a negative tag. The standard's tags are 0 or more.");
    }
    return rank >= 0 ? rank : requireProcNull("destination", rank);
  }

  /** Translates PROC_NULL, and refuses other negative ranks, which the API would misread. */
  private int requireProcNull(String role, int rank) {
    if (rank != MpjConstants.PROC_NULL) {
      int peers = comm instanceof dev.huddlempi.Intercomm inter ? inter.remoteSize() : comm.size();
      throw MpjErrors.of(
          ErrorClass.RANK,
          "was given " + role + " rank " + rank + "; the valid range is 0 to " + (peers - 1) + ".");
    }
    return Mpi.PROC_NULL;
  }
}
