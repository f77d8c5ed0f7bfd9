package dev.huddlempi;

import dev.huddlempi.runtime.communicator.PartitionedTransfer;
import dev.huddlempi.runtime.error.ErrorKind;

/** A planned send that completes once each of its partitions has been made ready and has left. */
public final class PartitionedSend extends Plan {
  PartitionedSend(Communicator comm, PartitionedTransfer transfer) {
    super(comm, () -> new Request(comm, transfer.startSend(), null).trackedForCheck());
  }

  /** Lets partitions leave. Any thread may call it, once per partition and start. */
  public void ready(int... partitions) {
    if (!(operation() instanceof PartitionedTransfer.Sending sending)) {
      throw communicator.state.error(ErrorKind.REQUEST, "comes before the send has been started.");
    }
    for (int partition : partitions) {
      sending.release(partition);
    }
  }
}
