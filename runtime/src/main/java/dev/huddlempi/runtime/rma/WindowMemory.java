package dev.huddlempi.runtime.rma;

import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.InternalCollectives;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.memory.SharedHeap;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.LockSupport;

/** Allocates the memory of windows in the shared heap, and gets it freed. */
public final class WindowMemory {
  private static final int RECLAIM_RETRIES = 4;

  /** The time for the JVM to unmap what a collection has found. It doubles at each retry. */
  private static final long RECLAIM_NANOS = 20_000_000;

  private static final long LEAST_COLLECTED_BYTES = 64L << 20;

  private static long releasedBytes;
  private static long collectAtBytes = LEAST_COLLECTED_BYTES;

  private WindowMemory() {}

  /** Zeroed memory of this rank. If the shared heap is full, it is a plain direct buffer. */
  public static ByteBuffer allocate(CommunicatorState comm, int bytes) {
    ByteBuffer shared = comm.process.heap().allocate(bytes, comm.process.hasFastPaths());
    return shared != null ? shared : ByteBuffer.allocateDirect(bytes);
  }

  /** Collective: zeroed memory in rank 0's shared heap, which every rank maps. */
  public static ByteBuffer allocateShared(CommunicatorState comm, int bytes) {
    SharedHeap heap = comm.process.heap();
    for (int retry = 0; ; retry++) {
      ByteBuffer memory = comm.rank() == 0 ? heap.allocate(Math.max(1, bytes), true) : null;
      SharedHeap.Place place =
          memory == null ? null : heap.locate(Regions.mapped(memory, 0, bytes));
      long[] where =
          InternalCollectives.allgather(
              comm, place == null ? -1 : place.slab(), place == null ? 0 : place.offset())[0];
      if (where[0] >= 0) {
        return memory != null
            ? memory.slice(0, bytes)
            : map(comm, 0, where[0]).slice((int) where[1], bytes);
      }
      if (retry == RECLAIM_RETRIES) {
        throw comm.error(
            ErrorKind.NO_MEM,
            "finds no room for "
                + bytes
                + " bytes of shared memory. In a container, enlarge /dev/shm.");
      }
      // Released memory keeps its room until every rank that has mapped it has collected garbage.
      System.gc();
      LockSupport.parkNanos(RECLAIM_NANOS << retry);
      comm.barrier();
    }
  }

  static ByteBuffer map(CommunicatorState comm, int owner, long slab) {
    try {
      return comm.channel.link(owner).mapSlab((int) slab);
    } catch (IOException failure) {
      throw comm.report(
          ErrorKind.NO_MEM.error(
              "cannot map the memory of rank " + owner + ": " + failure, failure));
    }
  }

  /**
   * Counts the memory of a closed window, and collects garbage once there is enough of it. Only a
   * collection ends a mapping, and mappings do not prompt one themselves.
   */
  static synchronized void release(long bytes) {
    releasedBytes += bytes;
    if (releasedBytes >= collectAtBytes) {
      System.gc();
      releasedBytes = 0;
      // A collection takes time in proportion to the live heap, so a large heap gets fewer.
      Runtime runtime = Runtime.getRuntime();
      collectAtBytes =
          Math.max(LEAST_COLLECTED_BYTES, runtime.totalMemory() - runtime.freeMemory());
    }
  }
}
