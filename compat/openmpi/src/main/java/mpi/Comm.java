package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.Communicator;
import dev.huddlempi.DistGraphComm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.Pending;
import dev.huddlempi.Plan;
import dev.huddlempi.TopologyComm;
import dev.huddlempi.dialect.Extensions;
import dev.huddlempi.dialect.FastPathCalls;
import java.nio.Buffer;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A communicator. MPI_COMM_NULL is an object whose {@link #isNull} is true, as after a free. */
public class Comm implements Freeable, Cloneable {
  public static final int TYPE_SHARED = 0;

  private @Nullable Communicator api;
  private @Nullable CollectiveCalls<Void> blocking;
  private @Nullable Pending<? extends Communicator> pending;
  private @Nullable Request dupRequest;
  private volatile Errhandler errhandler;
  private Attributes attributes;

  /** Makes a null handle, which {@link #bind} turns into a usable communicator. */
  Comm(Errhandler errhandler) {
    this(errhandler, new Attributes(Keyvals.OF_COMMUNICATORS, false));
  }

  Comm(Errhandler errhandler, Attributes attributes) {
    this.errhandler = errhandler;
    this.attributes = attributes;
  }

  @Override
  public Comm clone() {
    try {
      return dup();
    } catch (MPIException error) {
      throw Errors.unchecked(error);
    }
  }

  public Comm dup() throws MPIException {
    Comm duplicate = duplicate();
    duplicate.bind(call(() -> api().dup()));
    return duplicate;
  }

  /** The duplicate can be used once its {@link #getRequest} has completed. */
  public Comm iDup() throws MPIException {
    Comm duplicate = duplicate();
    Pending<? extends Communicator> started = call(() -> api().idup());
    duplicate.pending = started;
    duplicate.dupRequest = new Request(this, started);
    return duplicate;
  }

  public Comm dupWithInfo(Info info) throws MPIException {
    Comm duplicate = dup();
    duplicate.setInfo(info);
    return duplicate;
  }

  private Comm duplicate() {
    Comm duplicate = blank();
    duplicate.attributes = attributes.copy();
    return duplicate;
  }

  /** Returns a new null handle of this object's class, with the same error handler. */
  Comm blank() {
    return new Comm(errhandler);
  }

  /** Null unless {@link #iDup} made this communicator. */
  public final @Nullable Request getRequest() {
    return dupRequest;
  }

  public final int getSize() throws MPIException {
    Lifecycle.check();
    try {
      return api().size();
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final int getRank() throws MPIException {
    Lifecycle.check();
    try {
      return api().rank();
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public static int compare(Comm comm1, Comm comm2) throws MPIException {
    return comm1.call(() -> comm1.api().compare(comm2.api()).ordinal());
  }

  @Override
  public final void free() throws MPIException {
    run(() -> api().close());
    unbind();
  }

  public final void disconnect() throws MPIException {
    run(() -> api().disconnect());
    unbind();
  }

  private void unbind() {
    api = null;
    blocking = null;
    pending = null;
  }

  public final boolean isNull() {
    return api == null && pending == null;
  }

  public final void setInfo(Info info) throws MPIException {
    run(() -> api().setInfo(Info.addedTo(api().info(), info)));
  }

  public final Info getInfo() throws MPIException {
    return call(() -> new Info(api().info().asMap()));
  }

  public final Group getGroup() throws MPIException {
    return call(() -> new Group(api().group()));
  }

  public final boolean isInter() throws MPIException {
    return call(() -> api() instanceof dev.huddlempi.Intercomm);
  }

  /** Call this on MPI's peer communicator, through which the two leaders reach each other. */
  public final Intercomm createIntercomm(Comm localComm, int localLeader, int remoteLeader, int tag)
      throws MPIException {
    return localComm.make(
        new Intercomm(localComm.errhandler),
        () ->
            Optional.of(
                localComm
                    .api(dev.huddlempi.Comm.class, ErrorClass.COMM, "an intracommunicator")
                    .createIntercomm(localLeader, isNull() ? null : api(), remoteLeader, tag)));
  }

  public final void setName(String name) throws MPIException {
    run(() -> api().setName(MPI.truncateName(name)));
  }

  public final String getName() throws MPIException {
    return call(() -> api().name());
  }

  public final int getTopology() throws MPIException {
    Communicator communicator = call(this::api);
    if (communicator instanceof dev.huddlempi.CartComm) {
      return MPI.CART;
    }
    if (communicator instanceof dev.huddlempi.GraphComm) {
      return MPI.GRAPH;
    }
    return communicator instanceof DistGraphComm ? MPI.DIST_GRAPH : MPI.UNDEFINED;
  }

  public static int createKeyval() throws MPIException {
    return Errors.call(Keyvals.OF_COMMUNICATORS::create);
  }

  public static void freeKeyval(int keyval) throws MPIException {
    Errors.run(() -> Keyvals.OF_COMMUNICATORS.free(keyval));
  }

  /** Keeps a serialized copy of the value. */
  public final void setAttr(int keyval, @Nullable Object value) throws MPIException {
    run(() -> attributes().set(keyval, value));
  }

  public final @Nullable Object getAttr(int keyval) throws MPIException {
    return call(() -> attributes().get(keyval)).orElse(null);
  }

  public final void deleteAttr(int keyval) throws MPIException {
    run(() -> attributes().delete(keyval));
  }

  private Attributes attributes() {
    api();
    return attributes;
  }

  public final void abort(int errorcode) throws MPIException {
    Lifecycle.check();
    Mpi.abort(errorcode);
  }

  public final void setErrhandler(Errhandler errhandler) throws MPIException {
    run(this::api);
    if (errhandler == null) {
      throw raise(Errors.of(ErrorClass.ARG, "was given null for an error handler."));
    }
    this.errhandler = errhandler;
  }

  public final Errhandler getErrhandler() throws MPIException {
    run(this::api);
    return errhandler;
  }

  public void callErrhandler(int errorCode) throws MPIException {
    getErrhandler().call(errorCode);
  }

  public final void send(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      if (!FastPathCalls.trySend(api(), buf, 0, count, Datatype.ifCommitted(type), dest, tag)) {
        api().send(Buffers.ANY.message(buf, count, type, dest), dest, tag);
      }
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void bSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      api().bsend(Buffers.ANY.message(buf, count, type, dest), dest, tag);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void sSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      api().ssend(Buffers.ANY.message(buf, count, type, dest), dest, tag);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void rSend(@Nullable Object buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    send(buf, count, type, dest, tag);
  }

  public final Status recv(@Nullable Object buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      dev.huddlempi.Status direct =
          FastPathCalls.tryReceive(
              api(), buf, 0, count, Datatype.ifCommitted(type), source, pattern(tag), true);
      return new Status(
          direct != null
              ? direct
              : api()
                  .recv(Buffers.ANY.receiveView(buf, count, type, source), source, pattern(tag)));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Status sendRecv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    try {
      if (FastPathCalls.isPlainReceive(
              api(), recvbuf, recvcount, Datatype.ifCommitted(recvtype), source, pattern(recvtag))
          && FastPathCalls.trySend(
              api(), sendbuf, 0, sendcount, Datatype.ifCommitted(sendtype), dest, sendtag)) {
        return recv(recvbuf, recvcount, recvtype, source, recvtag);
      }
      Buf sent = Buffers.ANY.message(sendbuf, sendcount, sendtype, dest);
      Buf in = Buffers.ANY.receiveView(recvbuf, recvcount, recvtype, source);
      Buf out = Buffers.unaliased(sendbuf, sent, recvbuf, in);
      return new Status(api().sendrecv(out, dest, sendtag, in, source, pattern(recvtag)));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Status sendRecvReplace(
      @Nullable Object buf,
      int count,
      Datatype type,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    try {
      Buf both = Buffers.ANY.message(buf, count, type, dest == Mpi.PROC_NULL ? source : dest);
      return new Status(api().sendrecvReplace(both, dest, sendtag, source, pattern(recvtag)));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      return buf != null
              && buf.isDirect()
              && FastPathCalls.trySend(api(), buf, 0, count, Datatype.ifCommitted(type), dest, tag)
          ? new Request(this, Extensions.EMPTY_STATUS)
          : new Request(
              this, api().isend(Buffers.DIRECT.message(buf, count, type, dest), dest, tag));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request ibSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      return new Request(
          this, api().ibsend(Buffers.DIRECT.message(buf, count, type, dest), dest, tag));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request isSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    try {
      return new Request(
          this, api().issend(Buffers.DIRECT.message(buf, count, type, dest), dest, tag));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request irSend(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return iSend(buf, count, type, dest, tag);
  }

  public final Request iRecv(@Nullable Buffer buf, int count, Datatype type, int source, int tag)
      throws MPIException {
    try {
      dev.huddlempi.Status direct =
          buf != null && buf.isDirect()
              ? FastPathCalls.tryReceive(
                  api(), buf, 0, count, Datatype.ifCommitted(type), source, pattern(tag), false)
              : null;
      return direct != null
          ? new Request(this, direct)
          : new Request(
              this,
              api()
                  .irecv(
                      Buffers.DIRECT.receiveView(buf, count, type, source), source, pattern(tag)));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Prequest sendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return planSend(
        () -> api().sendInit(Buffers.DIRECT.message(buf, count, type, dest), dest, tag));
  }

  public final Prequest bSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return planSend(
        () -> api().bsendInit(Buffers.DIRECT.message(buf, count, type, dest), dest, tag));
  }

  public final Prequest sSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return planSend(
        () -> api().ssendInit(Buffers.DIRECT.message(buf, count, type, dest), dest, tag));
  }

  public final Prequest rSendInit(@Nullable Buffer buf, int count, Datatype type, int dest, int tag)
      throws MPIException {
    return sendInit(buf, count, type, dest, tag);
  }

  public final Prequest recvInit(
      @Nullable Buffer buf, int count, Datatype type, int source, int tag) throws MPIException {
    Supplier<Plan> planner =
        () ->
            api()
                .recvInit(
                    Buffers.DIRECT.receiveView(buf, count, type, source), source, pattern(tag));
    return new Prequest(this, call(planner), false);
  }

  public final Status probe(int source, int tag) throws MPIException {
    try {
      return new Status(api().probe(source, pattern(tag)));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final @Nullable Status iProbe(int source, int tag) throws MPIException {
    try {
      return Status.orNull(api().iprobe(source, pattern(tag)));
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  /** Returns the byte position after the packed data. */
  public final int pack(
      @Nullable Object inbuf, int incount, Datatype type, byte[] outbuf, int position)
      throws MPIException {
    return call(() -> (int) Buffers.ANY.view(inbuf, incount, type).pack(Buf.of(outbuf), position));
  }

  public final int unpack(
      byte[] inbuf, int position, @Nullable Object outbuf, int outcount, Datatype type)
      throws MPIException {
    return call(
        () -> (int) Buffers.ANY.view(outbuf, outcount, type).unpack(Buf.of(inbuf), position));
  }

  public final int packSize(int incount, Datatype type) throws MPIException {
    return call(() -> MPI.intOrUndefined(Datatype.notFreed(type).api.contiguous(incount).size()));
  }

  public final void barrier() throws MPIException {
    try {
      api().barrier();
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iBarrier() throws MPIException {
    return start(() -> api().nonblocking().barrier());
  }

  public final void bcast(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    try {
      blocking().bcast(buf, count, type, root);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iBcast(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return start(() -> nonblocking().bcast(buf, count, type, root));
  }

  public final void gather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    try {
      blocking().gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void gather(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    try {
      blocking().gather(buf, count, type, root);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            nonblocking().gather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  public final Request iGather(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return start(() -> nonblocking().gather(buf, count, type, root));
  }

  public final void gatherv(
      @Nullable Object sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Object recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    try {
      blocking().gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void gatherv(
      @Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
      throws MPIException {
    gatherv(null, 0, null, recvbuf, recvcount, displs, recvtype, root);
  }

  public final void gatherv(@Nullable Object sendbuf, int sendcount, Datatype sendtype, int root)
      throws MPIException {
    gatherv(sendbuf, sendcount, sendtype, null, null, null, sendtype, root);
  }

  public final Request iGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      @Nullable Datatype sendtype,
      @Nullable Buffer recvbuf,
      int @Nullable [] recvcount,
      int @Nullable [] displs,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            nonblocking()
                .gatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype, root));
  }

  public final Request iGatherv(
      @Nullable Buffer recvbuf, int[] recvcount, int[] displs, Datatype recvtype, int root)
      throws MPIException {
    return iGatherv(null, 0, null, recvbuf, recvcount, displs, recvtype, root);
  }

  public final Request iGatherv(
      @Nullable Buffer sendbuf, int sendcount, Datatype sendtype, int root) throws MPIException {
    return iGatherv(sendbuf, sendcount, sendtype, null, null, null, sendtype, root);
  }

  public final void scatter(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    try {
      blocking().scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void scatter(@Nullable Object buf, int count, Datatype type, int root)
      throws MPIException {
    try {
      blocking().scatter(buf, count, type, root);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iScatter(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            nonblocking()
                .scatter(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype, root));
  }

  public final Request iScatter(@Nullable Buffer buf, int count, Datatype type, int root)
      throws MPIException {
    return start(() -> nonblocking().scatter(buf, count, type, root));
  }

  public final void scatterv(
      @Nullable Object sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    try {
      blocking().scatterv(sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void scatterv(
      @Nullable Object sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
      throws MPIException {
    scatterv(sendbuf, sendcount, displs, sendtype, null, 0, null, root);
  }

  public final void scatterv(@Nullable Object recvbuf, int recvcount, Datatype recvtype, int root)
      throws MPIException {
    scatterv(null, null, null, recvtype, recvbuf, recvcount, recvtype, root);
  }

  public final Request iScatterv(
      @Nullable Buffer sendbuf,
      int @Nullable [] sendcount,
      int @Nullable [] displs,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      @Nullable Datatype recvtype,
      int root)
      throws MPIException {
    return start(
        () ->
            nonblocking()
                .scatterv(
                    sendbuf, sendcount, displs, sendtype, recvbuf, recvcount, recvtype, root));
  }

  public final Request iScatterv(
      @Nullable Buffer sendbuf, int[] sendcount, int[] displs, Datatype sendtype, int root)
      throws MPIException {
    return iScatterv(sendbuf, sendcount, displs, sendtype, null, 0, null, root);
  }

  public final Request iScatterv(
      @Nullable Buffer recvbuf, int recvcount, Datatype recvtype, int root) throws MPIException {
    return iScatterv(null, null, null, recvtype, recvbuf, recvcount, recvtype, root);
  }

  public final void allGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    try {
      blocking().allGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void allGather(@Nullable Object buf, int count, Datatype type) throws MPIException {
    try {
      blocking().allGather(buf, count, type);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () -> nonblocking().allGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  public final Request iAllGather(@Nullable Buffer buf, int count, Datatype type)
      throws MPIException {
    return start(() -> nonblocking().allGather(buf, count, type));
  }

  public final void allGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype)
      throws MPIException {
    try {
      blocking().allGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void allGatherv(
      @Nullable Object recvbuf, int[] recvcount, int[] displs, Datatype recvtype)
      throws MPIException {
    try {
      blocking().allGatherv(recvbuf, recvcount, displs, recvtype);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            nonblocking()
                .allGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
  }

  public final Request iAllGatherv(@Nullable Buffer buf, int[] count, int[] displs, Datatype type)
      throws MPIException {
    return start(() -> nonblocking().allGatherv(buf, count, displs, type));
  }

  public final void allToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    try {
      blocking().allToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () -> nonblocking().allToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  public final void allToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    try {
      blocking()
          .allToAllv(sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            nonblocking()
                .allToAllv(
                    sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype));
  }

  public final void allToAllw(
      @Nullable Object sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Object recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    try {
      blocking()
          .allToAllw(
              sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void allToAllw(
      @Nullable Buffer sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Buffer recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    allToAllw(
        (Object) sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls, recvTypes);
  }

  public final Request iAllToAllw(
      @Nullable Buffer sendBuf,
      int[] sendCount,
      int[] sDispls,
      Datatype[] sendTypes,
      @Nullable Buffer recvBuf,
      int[] recvCount,
      int[] rDispls,
      Datatype[] recvTypes)
      throws MPIException {
    return start(
        () ->
            nonblocking()
                .allToAllw(
                    sendBuf, sendCount, sDispls, sendTypes, recvBuf, recvCount, rDispls,
                    recvTypes));
  }

  public final void neighborAllGather(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    run(() -> neighbors().allGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  public final Request iNeighborAllGather(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            neighbors()
                .nonblocking()
                .allGather(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  public final void neighborAllGatherv(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype)
      throws MPIException {
    run(
        () ->
            neighbors()
                .allGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
  }

  public final Request iNeighborAllGatherv(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] displs,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            neighbors()
                .nonblocking()
                .allGatherv(sendbuf, sendcount, sendtype, recvbuf, recvcount, displs, recvtype));
  }

  public final void neighborAllToAll(
      @Nullable Object sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    run(() -> neighbors().allToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  public final Request iNeighborAllToAll(
      @Nullable Buffer sendbuf,
      int sendcount,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int recvcount,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            neighbors()
                .nonblocking()
                .allToAll(sendbuf, sendcount, sendtype, recvbuf, recvcount, recvtype));
  }

  public final void neighborAllToAllv(
      @Nullable Object sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Object recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    run(
        () ->
            neighbors()
                .allToAllv(
                    sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype));
  }

  public final Request iNeighborAllToAllv(
      @Nullable Buffer sendbuf,
      int[] sendcount,
      int[] sdispls,
      Datatype sendtype,
      @Nullable Buffer recvbuf,
      int[] recvcount,
      int[] rdispls,
      Datatype recvtype)
      throws MPIException {
    return start(
        () ->
            neighbors()
                .nonblocking()
                .allToAllv(
                    sendbuf, sendcount, sdispls, sendtype, recvbuf, recvcount, rdispls, recvtype));
  }

  public final void reduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    try {
      blocking().reduce(sendbuf, recvbuf, count, type, op, root);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void reduce(@Nullable Object buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    reduce(null, buf, count, type, op, root);
  }

  public final Request iReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return start(() -> nonblocking().reduce(sendbuf, recvbuf, count, type, op, root));
  }

  public final Request iReduce(@Nullable Buffer buf, int count, Datatype type, Op op, int root)
      throws MPIException {
    return start(() -> nonblocking().reduce(null, buf, count, type, op, root));
  }

  public final void allReduce(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    try {
      blocking().allReduce(sendbuf, recvbuf, count, type, op);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void allReduce(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    try {
      blocking().allReduce(buf, count, type, op);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final Request iAllReduce(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().allReduce(sendbuf, recvbuf, count, type, op));
  }

  public final Request iAllReduce(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().allReduce(buf, count, type, op));
  }

  public final void reduceScatter(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    try {
      blocking().reduceScatter(sendbuf, recvbuf, recvcounts, type, op);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void reduceScatter(@Nullable Object buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    reduceScatter(null, buf, counts, type, op);
  }

  public final Request iReduceScatter(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int[] recvcounts, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().reduceScatter(sendbuf, recvbuf, recvcounts, type, op));
  }

  public final Request iReduceScatter(@Nullable Buffer buf, int[] counts, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().reduceScatter(null, buf, counts, type, op));
  }

  public final void reduceScatterBlock(
      @Nullable Object sendbuf, @Nullable Object recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    try {
      blocking().reduceScatterBlock(sendbuf, recvbuf, recvcount, type, op);
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  public final void reduceScatterBlock(@Nullable Object buf, int count, Datatype type, Op op)
      throws MPIException {
    reduceScatterBlock(null, buf, count, type, op);
  }

  public final Request iReduceScatterBlock(
      @Nullable Buffer sendbuf, @Nullable Buffer recvbuf, int recvcount, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().reduceScatterBlock(sendbuf, recvbuf, recvcount, type, op));
  }

  public final Request iReduceScatterBlock(@Nullable Buffer buf, int count, Datatype type, Op op)
      throws MPIException {
    return start(() -> nonblocking().reduceScatterBlock(null, buf, count, type, op));
  }

  public static void reduceLocal(
      @Nullable Object inBuf, @Nullable Object inOutBuf, int count, Datatype type, Op op)
      throws MPIException {
    Errors.run(
        () -> {
          Buf left = Buffers.ANY.view(inBuf, count, type);
          Buf right = Buffers.ANY.view(inOutBuf, count, type);
          op.on(type).reduceLocal(Buffers.unaliased(inBuf, left, inOutBuf, right), right);
        });
  }

  /** Translates a receive's tag: ANY_TAG has another value in Huddle's API. */
  static int pattern(int tag) {
    return tag == MPI.ANY_TAG ? Mpi.ANY_TAG : tag;
  }

  final void bind(Communicator communicator) {
    blocking = new CollectiveCalls<>(communicator, communicator, Buffers.ANY);
    api = communicator;
  }

  /**
   * Runs a call that makes a communicator, and binds the handle to the result. The handle stays
   * null if the call leaves this rank out.
   */
  final <C extends Comm> C make(C handle, Supplier<Optional<? extends Communicator>> maker)
      throws MPIException {
    call(maker).ifPresent(handle::bind);
    return handle;
  }

  final Communicator api() {
    Communicator bound = api;
    return bound != null ? bound : bindPending();
  }

  final <C extends Communicator> C api(Class<C> kind, ErrorClass otherwise, String needed) {
    if (!kind.isInstance(api())) {
      throw Errors.of(otherwise, "needs " + needed + ", and " + api() + " is not one.");
    }
    return kind.cast(api());
  }

  private Communicator bindPending() {
    if (!Lifecycle.isRunning()) {
      throw Lifecycle.notRunning();
    }
    if (pending == null) {
      throw Errors.nullHandle(ErrorClass.COMM, "a communicator");
    }
    Communicator duplicate = pending.get();
    bind(duplicate);
    return duplicate;
  }

  final CollectiveCalls<Void> blocking() {
    CollectiveCalls<Void> calls = blocking;
    if (calls != null) {
      return calls;
    }
    bindPending();
    return blocking();
  }

  private NeighborCalls<Void> neighbors() {
    if (api() instanceof TopologyComm topology) {
      return new NeighborCalls<>(topology.neighbors(), Buffers.ANY);
    }
    throw Errors.of(ErrorClass.TOPOLOGY, "needs a topology, and " + api() + " has none.");
  }

  final CollectiveCalls<dev.huddlempi.Request> nonblocking() {
    return new CollectiveCalls<>(api(), api().nonblocking(), Buffers.DIRECT);
  }

  /** The handler for this communicator's errors, which for a null handle is COMM_WORLD's. */
  final Errhandler errhandler() {
    Comm owner = isNull() ? MPI.COMM_WORLD : this;
    return owner.errhandler;
  }

  final MPIException raise(MpiException error) {
    return errhandler().raise(error);
  }

  /**
   * Runs a call, and passes its error to the error handler. Calls on the message path have their
   * own try block instead, which saves allocating a lambda.
   */
  final <T extends @Nullable Object> T call(Supplier<T> body) throws MPIException {
    Lifecycle.check();
    try {
      return body.get();
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  final void run(Runnable body) throws MPIException {
    Lifecycle.check();
    try {
      body.run();
    } catch (MpiException error) {
      throw raise(error);
    }
  }

  final Request start(Supplier<dev.huddlempi.Request> starter) throws MPIException {
    return new Request(this, call(starter));
  }

  private Prequest planSend(Supplier<Plan> planner) throws MPIException {
    return new Prequest(this, call(planner), true);
  }
}
