package dev.huddlempi.runtime.communicator;

import dev.huddlempi.collectives.shm.StagingPool;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.SharedHeap;
import dev.huddlempi.transport.progress.Endpoint;
import dev.huddlempi.transport.spi.Fabric;
import java.nio.file.Path;
import java.util.Optional;

/** What all communicators of a rank share. It outlives Finalize, since Init may follow again. */
public final class ProcessState {
  public final Endpoint endpoint;
  public final Contexts contexts;
  public final BufferedSends bufferedSends;
  public final Polls polls;
  public final UnmatchedCollectiveCheck unmatchedCollectives;
  public final ClosingCalls closingCalls = new ClosingCalls();

  /** This rank's identity among the processes of all jobs. */
  public final int processId;

  /** The process ids of this job's ranks. */
  public final int[] world;

  /** Whether the rank is between Init and Finalize. */
  public boolean running;

  /** The MPJ dialect allows negative tags. */
  public int lowestTag;

  /** Both dialects let a block of a collective be smaller than its room, which MPI forbids. */
  public boolean allowsSpareRoom;

  /** The ordinal of the API's ThreadLevel. */
  public volatile int threadLevel;

  /** The thread that has called Init. */
  public volatile Thread mainThread = Thread.currentThread();

  final StagingPool stagingPool;

  public ProcessState(Fabric fabric, Optional<Path> jobDirectory) {
    world = new int[fabric.links().size()];
    for (int rank = 0; rank < world.length; rank++) {
      world[rank] = fabric.links().get(rank).processId();
    }
    processId = world[fabric.rank()];
    endpoint = Endpoint.open(fabric);
    contexts = new Contexts(processId);
    bufferedSends = new BufferedSends(endpoint);
    polls = new Polls(endpoint);
    unmatchedCollectives = new UnmatchedCollectiveCheck(jobDirectory);
    // A rank without staging buffers needs a pool too, to answer another job that has some.
    stagingPool = new StagingPool(fabric.stagingBuffers());
  }

  public SharedHeap heap() {
    return endpoint.fabric().heap();
  }

  /** Whether ranks may reach each other's memory without messages. */
  public boolean hasFastPaths() {
    return endpoint.fabric().stagingBuffers() > 0;
  }

  public void checkRunning() {
    if (!running) {
      throw ErrorKind.OTHER.error("comes after MPI was finalized.");
    }
  }

  /** The position of a process id in a group, or -1. */
  public static int rankIn(int[] group, int processId) {
    for (int rank = 0; rank < group.length; rank++) {
      if (group[rank] == processId) {
        return rank;
      }
    }
    return -1;
  }
}
