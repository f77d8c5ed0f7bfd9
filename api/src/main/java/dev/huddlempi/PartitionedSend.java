package dev.huddlempi;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.Send;
import java.util.BitSet;

/** A planned send that completes once each of its partitions has been made ready and has left. */
public final class PartitionedSend extends Plan {
  private final Partitioning plan;

  PartitionedSend(Partitioning plan) {
    super(
        plan.communicator,
        () ->
            new Request(plan.communicator, plan.exclusively(() -> new Round(plan).begin()), null));
    this.plan = plan;
  }

  /** Lets partitions leave. Any thread may call it, once per partition and start. */
  public void ready(int... partitions) {
    if (!(operation() instanceof Round round)) {
      throw plan.communicator.error(ErrorClass.REQUEST, "comes before the send has been started.");
    }
    for (int partition : partitions) {
      plan.checkPartition(partition);
      if (!plan.exclusively(() -> round.release(partition))) {
        throw plan.communicator.error(
            ErrorClass.ARG, "was given partition " + partition + ", which is ready already.");
      }
    }
  }

  private static final class Round extends Composite {
    private final Partitioning plan;
    private final BitSet released = new BitSet();

    Round(Partitioning plan) {
      super(plan.communicator.channel().endpoint(), plan.partitions + 1);
      this.plan = plan;
    }

    Round begin() {
      send(
          Regions.of(new long[] {plan.partitions, plan.partitionBytes()}), Partitioning.HEADER_TAG);
      return this;
    }

    boolean release(int partition) {
      if (released.get(partition)) {
        return false;
      }
      released.set(partition);
      send(
          plan.buf.memory().slice(partition * plan.partitionBytes(), plan.partitionBytes()),
          partition);
      return true;
    }

    private void send(Region data, int tag) {
      include(
          plan.channel == null
              ? Send.SENT
              : plan.channel.startSend(data, plan.peer, tag, plan.buf.stamp(), false, false));
    }
  }
}
