package dev.huddlempi;

import dev.huddlempi.transport.progress.Channel;
import dev.huddlempi.transport.progress.Endpoint;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One end of a partitioned transfer. It has a context of its own, in which each start sends a
 * header with the sender's partition count and size, and then partition i with tag i.
 */
final class Partitioning {
  static final int HEADER_TAG = -1;

  final Communicator communicator;
  final Buf buf;
  final int partitions;
  final int peer;
  final int tag;

  /** Null if the peer is {@link Mpi#PROC_NULL}. */
  final @Nullable Channel channel;

  /** Transfers with the same route pair up in the order in which they were planned. */
  record Route(boolean sending, int peer, int tag) {}

  private Partitioning(Communicator communicator, Buf buf, int partitions, Route route) {
    if (route.peer == Mpi.ANY_SOURCE || route.tag == Mpi.ANY_TAG) {
      throw communicator.error(
          ErrorClass.ARG, "was given a wildcard, which a partitioned receive does not take.");
    }
    if (partitions < 1 || buf.count() % partitions != 0) {
      throw communicator.error(
          ErrorClass.COUNT, "cannot cut " + buf + " into " + partitions + " equal partitions.");
    }
    this.communicator = communicator;
    this.buf = buf;
    this.partitions = partitions;
    peer = route.peer;
    tag = route.tag;
    channel =
        peer == Mpi.PROC_NULL
            ? null
            : communicator.channelIn(
                Contexts.derive(
                    communicator.context(),
                    Contexts.Purpose.PARTITIONS,
                    communicator.countUse(route),
                    tag));
  }

  static Partitioning ofSend(Communicator communicator, Buf buf, int partitions, int to, int tag) {
    communicator.messenger().checkDestination(to, tag);
    buf.checkUsable();
    return new Partitioning(communicator, buf, partitions, new Route(true, to, tag));
  }

  static Partitioning ofReceive(
      Communicator communicator, Buf buf, int partitions, int from, int tag) {
    communicator.messenger().checkSource(from, tag);
    communicator.writable(buf);
    return new Partitioning(communicator, buf, partitions, new Route(false, from, tag));
  }

  long partitionBytes() {
    return buf.bytes() / partitions;
  }

  void checkPartition(int partition) {
    if (partition < 0 || partition >= partitions) {
      throw communicator.error(
          ErrorClass.ARG, Checks.outOfRange("partition", partition, partitions));
    }
  }

  /** Runs an action as the endpoint's owner. */
  <T> T exclusively(Supplier<T> action) {
    Endpoint endpoint = communicator.channel().endpoint();
    endpoint.enter();
    try {
      return action.get();
    } finally {
      endpoint.leave();
    }
  }
}
