package dev.huddlempi;

import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Phase;
import dev.huddlempi.runtime.communicator.PartitionedTransfer;

/** A planned receive whose partitions can be used one by one, as they arrive. */
public final class PartitionedReceive extends Plan {
  private final PartitionedTransfer transfer;

  PartitionedReceive(Communicator comm, PartitionedTransfer transfer, Buf buf) {
    super(
        comm,
        () ->
            new Request(comm, transfer.startReceive(), buf, Status.FROM_NOBODY).trackedForCheck());
    this.transfer = transfer;
  }

  /** Whether a partition has arrived. It does not wait, and any thread may call it. */
  public boolean hasArrived(int partition) {
    transfer.checkPartition(partition);
    if (Checking.ON) {
      Phase.end();
    }
    return !(operation() instanceof PartitionedTransfer.Receiving receiving)
        || receiving.hasArrived(partition);
  }
}
