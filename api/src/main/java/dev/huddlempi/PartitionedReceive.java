package dev.huddlempi;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayList;
import java.util.List;

/** A planned receive whose partitions can be used one by one, as they arrive. */
public final class PartitionedReceive extends Plan {
  private final Partitioning plan;

  PartitionedReceive(Partitioning plan) {
    super(
        plan.communicator,
        () ->
            plan.channel == null
                ? Request.completed(plan.communicator, Status.FROM_NOBODY)
                : new Request(
                    plan.communicator, plan.exclusively(() -> new Round(plan).begin()), plan.buf));
    this.plan = plan;
  }

  /** Whether a partition has arrived. It does not wait, and any thread may call it. */
  public boolean hasArrived(int partition) {
    plan.checkPartition(partition);
    return !(operation() instanceof Round round) || poll(new Partition(round, partition));
  }

  private record Partition(Round round, int index) implements WaitCondition {
    @Override
    public boolean isMet() {
      return round.covers(index);
    }

    @Override
    public void explain(List<WaitDependency> needs) {
      round.explain(needs);
    }
  }

  private static final class Round extends Composite implements Reporting {
    private final Partitioning plan;
    private final long[] header = new long[2];
    private final List<Receive> parts = new ArrayList<>();

    Round(Partitioning plan) {
      super(plan.communicator.channel().endpoint(), 1);
      this.plan = plan;
    }

    Round begin() {
      include(receive(Regions.of(header), Partitioning.HEADER_TAG), this::receiveParts);
      return this;
    }

    private void receiveParts() {
      expect((int) header[0]);
      for (int part = 0; part < header[0]; part++) {
        long start = Math.min(part * header[1], plan.buf.bytes());
        parts.add(
            receive(
                plan.buf.memory().slice(start, Math.min(header[1], plan.buf.bytes() - start)),
                part));
        include(parts.get(part));
      }
    }

    private Receive receive(Region room, int tag) {
      return requireNonNull(plan.channel).startReceive(room, plan.peer, tag);
    }

    boolean covers(int partition) {
      if (isMet() || parts.isEmpty() || header[1] == 0) {
        return isMet();
      }
      long start = partition * plan.partitionBytes();
      for (long part = start / header[1];
          part < parts.size() && part * header[1] < start + plan.partitionBytes();
          part++) {
        if (!parts.get((int) part).isMet()) {
          return false;
        }
      }
      return true;
    }

    @Override
    public Status status() {
      return Status.OF_MESSAGE.of(plan.peer, plan.tag, header[0] * header[1], Stamp.MIXED);
    }
  }
}
