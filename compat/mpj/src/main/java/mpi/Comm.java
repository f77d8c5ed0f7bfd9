package mpi;

import dev.huddlempi.Buf;
import dev.huddlempi.Communicator;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.dialect.Extensions;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A communicator. A buffer is an array and an offset in its elements, and a count is in items of
 * the datatype. Every send copies its data during the call.
 */
public class Comm {
  /** Null for {@link MPI#COMM_NULL}, and for a rank that is not in the group. */
  private @Nullable MessageCalls messages;

  private final Group group;
  private boolean freed;
  private volatile Set<Integer> deletedKeys = Set.of();

  Comm(Communicator comm) {
    this(new MessageCalls(comm), new Group(comm.group()));
  }

  Comm(@Nullable MessageCalls messages, Group group) {
    this.messages = messages;
    this.group = group;
  }

  /**
   * Collective: for an Init after Finalize, points this predefined handle to a new duplicate of the
   * original, so that messages left from before cannot match later calls. The handle object stays
   * the same, because programs may have kept it.
   */
  final void startAfresh(Communicator original) {
    freed = false;
    Communicator previous = api();
    Communicator fresh = original.dup();
    fresh.setName(original.name());
    Extensions.forgetCommunicator(fresh);
    messages = new MessageCalls(fresh);
    deletedKeys = Set.of();
    if (!previous.equals(original)) {
      previous.close();
    }
  }

  final Communicator api() {
    return messages().comm;
  }

  final boolean isMember() {
    return messages != null;
  }

  private MessageCalls messages() {
    if (messages == null) {
      throw unusable();
    }
    if (freed || MPI.finalized) {
      allowLateUse();
    }
    return messages;
  }

  private void allowLateUse() {
    if (freed) {
      Extensions.tolerate(
          "was called on a communicator that has been freed. Free it after its last use.");
    }
    MPI.rejoinIfFinalized();
  }

  private MPIException unusable() {
    return MpjErrors.of(
        ErrorClass.COMM,
        this instanceof Intracomm
            ? "was called by a rank that is not in the communicator's group. Its Rank() is -1 there."
            : "was called on MPI.COMM_NULL.");
  }

  public int Size() throws MPIException {
    return Group().Size();
  }

  /** {@link MPI#UNDEFINED} for a rank that {@link Intracomm#Create} left out. */
  public int Rank() throws MPIException {
    return messages == null ? Group().Rank() : messages.comm.rank();
  }

  public Group Group() throws MPIException {
    if (!isMember() && !(this instanceof Intracomm)) {
      throw unusable();
    }
    return group;
  }

  public static int Compare(Comm comm1, Comm comm2) throws MPIException {
    if (given(comm1).isMember() && given(comm2).isMember()) {
      return MpjConstants.fromApi(comm1.api().compare(comm2.api()));
    }
    int groups = Group.Compare(comm1.Group(), given(comm2).Group());
    return groups == MPI.IDENT && comm1 != comm2 ? MPI.CONGRUENT : groups;
  }

  private static Comm given(@Nullable Comm comm) {
    return MpjErrors.nonNull(comm, "a communicator");
  }

  /**
   * Only marks the communicator as freed, because existing programs go on using it. Under {@code
   * --check}, such a use ends the job.
   */
  public void Free() throws MPIException {
    freed = true;
    if (messages != null) {
      Extensions.forgetCommunicator(messages.comm);
    }
  }

  public boolean Test_inter() throws MPIException {
    return this instanceof Intercomm;
  }

  /** Call this on MPI's peer communicator, through which the two leaders reach each other. */
  public Intercomm Create_intercomm(Comm local_comm, int local_leader, int remote_leader, int tag)
      throws MPIException {
    if (!(given(local_comm).api() instanceof dev.huddlempi.Comm local)) {
      throw MpjErrors.of(ErrorClass.COMM, "needs an intracommunicator as the local one.");
    }
    Communicator bridge = local.rank() == local_leader ? api() : null;
    return MpjErrors.get(
        () -> new Intercomm(local.createIntercomm(local_leader, bridge, remote_leader, tag)));
  }

  /** The keys are {@link MPI#TAG_UB}, {@link MPI#HOST} and {@link MPI#IO}. */
  public Object Attr_get(int keyval) throws MPIException {
    if (!deletedKeys.contains(keyval)) {
      if (keyval == MPI.TAG_UB) {
        return Integer.MAX_VALUE;
      }
      if (keyval == MPI.HOST) {
        return MpjConstants.PROC_NULL;
      }
      if (keyval == MPI.IO) {
        return Rank();
      }
    }
    throw MpjErrors.of(
        ErrorClass.KEYVAL,
        "finds no attribute under key "
            + keyval
            + ". The keys are MPI.TAG_UB, MPI.HOST and MPI.IO, until deleted.");
  }

  public synchronized void Attr_delete(int keyval) throws MPIException {
    Attr_get(keyval);
    Set<Integer> keys = new HashSet<>(deletedKeys);
    keys.add(keyval);
    deletedKeys = keys;
  }

  /** A message of up to 128 KiB is sent without waiting for its receive. */
  public void Send(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    try {
      messages().send(buf, offset, count, datatype, dest, tag);
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public void Ssend(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    MpjErrors.run(
        () ->
            messages().sendSynchronously(new ArrayItems(buf, offset, count, datatype), dest, tag));
  }

  public void Bsend(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Ibsend(buf, offset, count, datatype, dest, tag);
  }

  public void Rsend(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    Send(buf, offset, count, datatype, dest, tag);
  }

  /** The message arrives even if the request is never waited for. */
  public Request Isend(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    try {
      return messages().start(buf, offset, count, datatype, dest, tag);
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public Request Ibsend(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    ArrayItems data = new ArrayItems(buf, offset, count, datatype);
    return Request.ofSend(MpjErrors.get(() -> messages().startBuffered(data, dest, tag)), tag);
  }

  public Request Issend(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    ArrayItems data = new ArrayItems(buf, offset, count, datatype);
    return Request.ofSend(MpjErrors.get(() -> messages().startSend(data, dest, tag, true)), tag);
  }

  public Request Irsend(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return Isend(buf, offset, count, datatype, dest, tag);
  }

  public Status Recv(Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    try {
      return messages().receive(buf, offset, count, datatype, source, tag);
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public Request Irecv(Object buf, int offset, int count, Datatype datatype, int src, int tag)
      throws MPIException {
    try {
      return messages().startReceive(buf, offset, count, datatype, src, tag);
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public Status Sendrecv(
      Object sendbuf,
      int sendoffset,
      int sendcount,
      Datatype sendtype,
      int dest,
      int sendtag,
      Object recvbuf,
      int recvoffset,
      int recvcount,
      Datatype recvtype,
      int source,
      int recvtag)
      throws MPIException {
    MessageCalls calls = messages();
    try {
      if (sendbuf != recvbuf
          && (dest | sendtag) >= 0
          && source != MpjConstants.PROC_NULL
          && Datatype.nonNull(sendtype).isArrayOfBase(sendbuf)
          && Datatype.nonNull(recvtype).isArrayOfBase(recvbuf)) {
        Buf data = sendtype.view(sendbuf, sendoffset, sendcount);
        Buf recv = recvtype.receiveView(recvbuf, recvoffset, recvcount);
        return Status.ofPrimitives(
            calls.comm.sendrecv(
                data, dest, sendtag, recv, calls.source(source), MpjConstants.tagToApi(recvtag)),
            recvtype,
            recvcount);
      }
      return calls.exchange(
          new ArrayItems(sendbuf, sendoffset, sendcount, sendtype),
          dest,
          sendtag,
          new ArrayItems(recvbuf, recvoffset, recvcount, recvtype),
          source,
          recvtag);
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public Status Sendrecv_replace(
      Object buf,
      int offset,
      int count,
      Datatype datatype,
      int dest,
      int sendtag,
      int source,
      int recvtag)
      throws MPIException {
    return Sendrecv(
        buf, offset, count, datatype, dest, sendtag, buf, offset, count, datatype, source, recvtag);
  }

  public Status Probe(int source, int tag) throws MPIException {
    return MpjErrors.get(() -> messages().probe(source, tag));
  }

  /** Null if no such message has arrived. */
  public @Nullable Status Iprobe(int source, int tag) throws MPIException {
    try {
      return messages().tryProbe(source, tag);
    } catch (MpiException failure) {
      throw MpjErrors.of(failure);
    }
  }

  public Prequest Send_init(Object buf, int offset, int count, Datatype datatype, int dest, int tag)
      throws MPIException {
    return new Prequest(() -> Isend(buf, offset, count, datatype, dest, tag));
  }

  public Prequest Bsend_init(
      Object buf, int offset, int count, Datatype datatype, int dest, int tag) throws MPIException {
    return new Prequest(() -> Ibsend(buf, offset, count, datatype, dest, tag));
  }

  public Prequest Ssend_init(
      Object buf, int offset, int count, Datatype datatype, int dest, int tag) throws MPIException {
    return new Prequest(() -> Issend(buf, offset, count, datatype, dest, tag));
  }

  public Prequest Rsend_init(
      Object buf, int offset, int count, Datatype datatype, int dest, int tag) throws MPIException {
    return Send_init(buf, offset, count, datatype, dest, tag);
  }

  public Prequest Recv_init(
      Object buf, int offset, int count, Datatype datatype, int source, int tag)
      throws MPIException {
    return new Prequest(() -> Irecv(buf, offset, count, datatype, source, tag));
  }

  public int Pack_size(int incount, Datatype datatype) throws MPIException {
    return PackedBuffers.size(new ArrayItems(null, 0, incount, datatype));
  }

  /** Appends the items to the buffer as one section, and returns the position after it. */
  public int Pack(
      Object inbuf, int offset, int incount, Datatype datatype, mpjbuf.Buffer outbuf, int position)
      throws MPIException {
    return PackedBuffers.pack(
        new ArrayItems(inbuf, offset, incount, datatype), PackedBuffers.of(outbuf), position);
  }

  /** Reads the next section, and returns the position after it. */
  public int Unpack(
      mpjbuf.Buffer inbuf, int position, Object outbuf, int offset, int outcount, Datatype datatype)
      throws MPIException {
    return PackedBuffers.unpack(
        PackedBuffers.of(inbuf), new ArrayItems(outbuf, offset, outcount, datatype));
  }

  public int Topo_test() throws MPIException {
    return MpjConstants.UNDEFINED;
  }

  /** Ends every rank, and gives the job the code as its exit status. */
  public void Abort(int errorcode) throws MPIException {
    Mpi.abort(errorcode);
  }

  /** MPI's Comm_dup, which is collective. The result has this communicator's class. */
  @Override
  public Object clone() throws MPIException {
    throw unusable();
  }
}
