package mpi;

import dev.huddlempi.Communicator;
import dev.huddlempi.Mpi;
import dev.huddlempi.Pending;
import dev.huddlempi.Received;

/** A receive of objects or packed data. The program's buffer is written only by {@link #finish}. */
final class ObjectReceive {
  final Pending<Received<Object>> pending;
  private final ArrayItems recv;

  ObjectReceive(Communicator comm, ArrayItems recv, int from, int tag) {
    if (from != Mpi.PROC_NULL) {
      ObjectArrays.checkReceiveBuffer(recv);
    }
    this.recv = recv;
    pending = comm.objects().irecv(from, tag);
  }

  /** Waits for the message, and stores it. */
  Status finish() {
    Received<Object> message = pending.get();
    int elements =
        message.isPresent()
            ? ObjectArrays.fromMessage(message.get(), message.status().source(), recv)
            : 0;
    return Status.ofReceive(message.status(), recv.type(), recv.count(), elements);
  }
}
