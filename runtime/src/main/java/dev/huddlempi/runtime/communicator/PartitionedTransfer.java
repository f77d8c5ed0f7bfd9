package dev.huddlempi.runtime.communicator;

import static java.util.Objects.requireNonNull;

import dev.huddlempi.runtime.datatype.TypeStamp;
import dev.huddlempi.runtime.datatype.TypedRegion;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Receive;
import dev.huddlempi.transport.protocol.Send;
import dev.huddlempi.transport.protocol.WaitCondition;
import dev.huddlempi.transport.protocol.WaitDependency;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One end of a partitioned transfer, which has a context of its own. At each start the sender sends
 * a header with the number and size of its partitions, and then partition i with tag i.
 */
public final class PartitionedTransfer {
  private static final int HEADER_TAG = -1;

  private final CommunicatorState comm;
  private final Region data;
  private final int partitions;
  private final long partitionBytes;
  private final int peer;
  private final int tag;

  /** Null if the peer is PROC_NULL. */
  private final @Nullable Channel channel;

  /** Transfers with the same pairing match each other in the order in which they were planned. */
  public record Pairing(boolean sending, int peer, int tag) {}

  public PartitionedTransfer(
      CommunicatorState comm, TypedRegion buffer, int partitions, Pairing pairing) {
    if (partitions < 1 || buffer.count() % partitions != 0) {
      throw comm.error(
          ErrorKind.COUNT, "cannot cut " + buffer + " into " + partitions + " equal partitions.");
    }
    this.comm = comm;
    this.partitions = partitions;
    peer = pairing.peer;
    tag = pairing.tag;
    data = buffer.region();
    partitionBytes = data.bytes() / partitions;
    int sequence = comm.partitionedTransfers.merge(pairing, 1, Integer::sum);
    long context = Contexts.derive(comm.context, Contexts.Purpose.PARTITIONS, sequence, tag);
    channel = peer < 0 ? null : comm.channel.withContext(context);
  }

  public void checkPartition(int partition) {
    comm.checkInRange(ErrorKind.ARG, "partition", partition, partitions);
  }

  public Operation startSend() {
    Sending started = new Sending();
    started.send(Regions.of(new long[] {partitions, partitionBytes}), HEADER_TAG);
    return started;
  }

  public Operation startReceive() {
    if (channel == null) {
      return Send.SENT;
    }
    Receiving started = new Receiving();
    comm.process.endpoint.runLocked(
        () ->
            started.include(
                started.receive(Regions.of(started.header), HEADER_TAG), started::receiveParts));
    return started;
  }

  /** One start of the sending end. */
  public final class Sending extends CompositeOperation {
    private final BitSet released = new BitSet();

    private Sending() {
      super(comm.process.endpoint, partitions + 1);
    }

    /** Sends a partition. */
    public void release(int partition) {
      checkPartition(partition);
      synchronized (released) {
        if (released.get(partition)) {
          throw comm.error(
              ErrorKind.ARG, "was given partition " + partition + ", which is ready already.");
        }
        released.set(partition);
      }
      send(data.slice(partition * partitionBytes, partitionBytes), partition);
    }

    private void send(Region part, int partTag) {
      Send send =
          channel == null ? Send.SENT : channel.startSend(part, peer, partTag, 0, false, false);
      comm.process.endpoint.runLocked(() -> include(send));
    }
  }

  /** One start of the receiving end. Its parts are the sender's partitions. */
  public final class Receiving extends CompositeOperation {
    private final long[] header = new long[2];
    private final List<Receive> parts = new ArrayList<>();

    private Receiving() {
      super(comm.process.endpoint, 1);
    }

    private void receiveParts() {
      expect((int) header[0]);
      for (int part = 0; part < header[0]; part++) {
        long start = Math.min(part * header[1], data.bytes());
        parts.add(receive(data.slice(start, Math.min(header[1], data.bytes() - start)), part));
        include(parts.get(part));
      }
    }

    private Receive receive(Region room, int partTag) {
      return requireNonNull(channel).startReceive(room, peer, partTag);
    }

    /** Tests whether all parts that overlap one of the receiver's partitions have arrived. */
    public boolean hasArrived(int partition) {
      return comm.process.polls.test(
          new WaitCondition() {
            @Override
            public boolean isMet() {
              return covers(partition * partitionBytes);
            }

            @Override
            public void explain(List<WaitDependency> needs) {
              Receiving.this.explain(needs);
            }
          });
    }

    private boolean covers(long start) {
      if (isMet() || parts.isEmpty() || header[1] == 0) {
        return isMet();
      }
      for (long part = start / header[1];
          part < parts.size() && part * header[1] < start + partitionBytes;
          part++) {
        if (!parts.get((int) part).isMet()) {
          return false;
        }
      }
      return true;
    }

    @Override
    public <S> S outcome(Receive.Outcome<S> factory) {
      return factory.of(peer, tag, header[0] * header[1], TypeStamp.MIXED);
    }
  }
}
