package mpi;

import dev.huddlempi.Communicator;
import dev.huddlempi.Mpi;
import dev.huddlempi.Pending;
import dev.huddlempi.Received;

/**
 * A receive of objects or packed data. It changes the program's buffer only when it is finished.
 */
final class ObjectReceive {
  final Pending<Received<Object>> pending;
  private final ArrayItems room;

  ObjectReceive(Communicator comm, ArrayItems room, int from, int tag) {
    if (from != Mpi.PROC_NULL) {
      ObjectSlots.checkRoom(room);
    }
    this.room = room;
    pending = comm.objects().irecv(from, tag);
  }

  /** Waits for the message, and stores it. */
  Status finish() {
    Received<Object> message = pending.get();
    int elements =
        message.isPresent() ? ObjectSlots.put(message.get(), message.status().source(), room) : 0;
    return Status.ofReceive(message.status(), room.type(), room.count(), elements);
  }
}
