package dev.huddlempi.runtime.rma;

import dev.huddlempi.collectives.Team;
import dev.huddlempi.runtime.check.Checking;
import dev.huddlempi.runtime.check.Phase;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.communicator.CompositeOperation;
import dev.huddlempi.runtime.error.ErrorKind;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import dev.huddlempi.transport.protocol.Operation;
import dev.huddlempi.transport.protocol.Scheduling;
import dev.huddlempi.transport.protocol.Send;
import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A window's synchronisation: which ranks this one may access now, and who may access it. */
public final class Epochs {
  private enum Access {
    NONE,
    STARTED,
    SHARED,
    EXCLUSIVE
  }

  public final OriginBuffers buffers;
  final ConflictCheck conflicts;

  private final CommunicatorState comm;
  private final Route[] routes;
  private final Access[] access;
  private boolean fenced;
  private boolean started;
  private boolean lockedAll;
  private int locksHeld;

  /** Is complete when all origins have called complete. Null outside an exposure epoch. */
  private @Nullable Operation completions;

  /** Under {@code --check}, the accesses that each origin has made in the exposure epoch. */
  private long[][] exposedTo = {};

  Epochs(CommunicatorState comm, Route[] routes) {
    this.comm = comm;
    this.routes = routes;
    conflicts = new ConflictCheck(comm);
    buffers = new OriginBuffers(comm.process.endpoint);
    access = new Access[routes.length];
    Arrays.fill(access, Access.NONE);
  }

  boolean mayAccess(int rank) {
    return fenced || access[rank] != Access.NONE;
  }

  public void checkAccess(int rank) {
    if (!mayAccess(rank)) {
      throw outOfOrder(
          "accesses rank " + rank + " outside an epoch. Open one with a fence, a lock or start.");
    }
  }

  private RuntimeException outOfOrder(String problem) {
    return comm.error(ErrorKind.RMA_SYNC, problem);
  }

  /** Returns false for PROC_NULL. */
  public boolean checkRank(int rank) {
    comm.checkOpen();
    if (rank == Team.PROC_NULL) {
      return false;
    }
    comm.checkInRange(ErrorKind.RANK, "target rank", rank, routes.length);
    return true;
  }

  /** Refuses a call that cannot come within a lock, start or post epoch. */
  void checkClosed() {
    comm.checkOpen();
    if (started || completions != null || locksHeld > 0) {
      throw outOfOrder(
          "comes while an epoch is still open. End it first, with "
              + (started ? "complete." : completions != null ? "wait." : "unlock."));
    }
  }

  private boolean isLocked(int rank) {
    return access[rank] == Access.SHARED || access[rank] == Access.EXCLUSIVE;
  }

  public void fence(boolean opensAnother) {
    checkClosed();
    if (Checking.ON) {
      conflicts.fence();
    }
    try {
      for (int rank = 0; rank < routes.length; rank++) {
        flushRoute(rank);
      }
    } finally {
      // The barrier runs even if an access was refused, or the other ranks would wait for good.
      comm.barrier();
      fenced = opensAnother;
    }
    comm.throwIfCopyFailed();
  }

  public void lock(int rank, boolean exclusive) {
    if (!checkRank(rank)) {
      return;
    }
    if (started || isLocked(rank)) {
      throw outOfOrder(
          started
              ? "comes between start and complete."
              : "was given rank " + rank + ", which this rank has locked already.");
    }
    if (Scheduling.ON) {
      Scheduling.scheduler().locking(comm.channel, rank, exclusive);
    }
    routes[rank].lock(exclusive);
    fenced = false;
    access[rank] = exclusive ? Access.EXCLUSIVE : Access.SHARED;
    locksHeld++;
    if (Checking.ON && exclusive) {
      Phase.countExclusiveLocks(1);
    }
  }

  public void unlock(int rank) {
    if (checkLocked(rank)) {
      if (lockedAll) {
        throw outOfOrder("cannot end a lock on all ranks. Unlock all.");
      }
      release(rank);
    }
  }

  /** Tells {@code --check} that this rank's later accesses to a target come after those so far. */
  public void order(int rank) {
    if (Checking.ON) {
      Phase.end();
      conflicts.checkOwn(rank);
    }
  }

  /** The phase in which {@code --check} compares an access with those of other ranks' locks. */
  long phaseOf(int rank) {
    return access[rank] == Access.SHARED ? Phase.current() : Phase.NONE;
  }

  private void flushRoute(int rank) {
    if (Checking.ON) {
      buffers.complete(rank, routes[rank]::flush);
    } else {
      routes[rank].flush();
    }
  }

  private void release(int rank) {
    order(rank);
    boolean exclusive = access[rank] == Access.EXCLUSIVE;
    access[rank] = Access.NONE;
    locksHeld--;
    if (Scheduling.ON) {
      Scheduling.scheduler().unlocked(comm.channel, rank, exclusive);
    }
    if (Checking.ON) {
      Phase.countExclusiveLocks(exclusive ? -1 : 0);
      buffers.complete(rank, () -> routes[rank].unlock(exclusive));
    } else {
      routes[rank].unlock(exclusive);
    }
  }

  /** Returns false for PROC_NULL. */
  boolean checkLocked(int rank) {
    if (checkRank(rank) && !isLocked(rank)) {
      throw outOfOrder("needs a lock on rank " + rank + ", and this rank holds none.");
    }
    return rank != Team.PROC_NULL;
  }

  private void checkNoAccessEpoch() {
    if (started || locksHeld > 0) {
      throw outOfOrder("comes while an access epoch is still open.");
    }
  }

  public void lockAll() {
    comm.checkOpen();
    checkNoAccessEpoch();
    for (int rank = 0; rank < routes.length; rank++) {
      lock(rank, false);
    }
    lockedAll = true;
  }

  public void unlockAll() {
    comm.checkOpen();
    if (!lockedAll) {
      throw outOfOrder("comes without a lock on all ranks.");
    }
    releaseLocks();
  }

  /** Ends every lock that this rank holds, and returns whether there was any. */
  public boolean releaseLocks() {
    int[] locked = IntStream.range(0, access.length).filter(this::isLocked).toArray();
    lockedAll = false;
    forEach(locked, this::release);
    return locked.length > 0;
  }

  public void flush(int rank) {
    if (checkLocked(rank)) {
      order(rank);
      flushRoute(rank);
    }
  }

  public void flushAll() {
    comm.checkOpen();
    if (locksHeld == 0) {
      throw outOfOrder("needs a lock, and this rank holds none.");
    }
    for (int rank = 0; rank < routes.length; rank++) {
      order(rank);
      flushRoute(rank);
    }
  }

  /** Acts on every rank, even after a refused access, so that none stays locked or waiting. */
  private static void forEach(int[] ranks, IntConsumer action) {
    RuntimeException first = null;
    for (int rank : ranks) {
      try {
        action.accept(rank);
      } catch (RuntimeException refused) {
        first = first == null ? refused : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  public void post(int[] origins) {
    if (completions != null) {
      throw outOfOrder("comes while this rank is exposed already. Wait first.");
    }
    if (Checking.ON) {
      exposedTo = new long[routes.length][0];
    }
    Operation[] receives = new Operation[origins.length];
    Arrays.setAll(receives, i -> receiveCompletion(origins[i]));
    completions =
        origins.length == 0 ? Send.SENT : CompositeOperation.allOf(comm.process.endpoint, receives);
    for (int rank : origins) {
      signal(Regions.EMPTY, rank, WindowProtocol.POST_TAG);
    }
  }

  private Operation receiveCompletion(int origin) {
    if (!Checking.ON) {
      return comm.channel.startReceive(Regions.EMPTY, origin, WindowProtocol.COMPLETE_TAG);
    }
    return comm.channel.startReceive(
        bytes -> {
          exposedTo[origin] = new long[(int) (bytes / Long.BYTES)];
          return Regions.of(exposedTo[origin]);
        },
        origin,
        WindowProtocol.COMPLETE_TAG);
  }

  private void signal(Region data, int rank, int tag) {
    comm.channel.send(data, rank, tag, 0, false);
  }

  public void start(int[] targets) {
    checkNoAccessEpoch();
    for (int rank : targets) {
      comm.process.endpoint.await(
          comm.channel.startReceive(Regions.EMPTY, rank, WindowProtocol.POST_TAG));
      access[rank] = Access.STARTED;
    }
    fenced = false;
    started = true;
    if (Checking.ON) {
      Phase.end();
    }
  }

  public void complete() {
    comm.checkOpen();
    if (!started) {
      throw outOfOrder("comes without a start.");
    }
    started = false;

    forEach(
        IntStream.range(0, access.length).filter(rank -> access[rank] == Access.STARTED).toArray(),
        rank -> {
          access[rank] = Access.NONE;
          Region made = Checking.ON ? Regions.of(conflicts.takeForComplete(rank)) : Regions.EMPTY;
          try {
            flushRoute(rank);
          } finally {
            signal(made, rank, WindowProtocol.COMPLETE_TAG);
          }
        });
  }

  /** Ends the exposure epoch if all origins have completed, and returns whether they have. */
  public boolean endExposure(boolean wait) {
    comm.checkOpen();
    if (completions == null) {
      throw outOfOrder("comes without a post.");
    }
    if (wait) {
      comm.process.endpoint.await(completions);
    } else if (completions != Send.SENT && !comm.process.polls.test(completions)) {
      return false;
    }
    if (Checking.ON) {
      Phase.end();
      conflicts.checkExposure(exposedTo);
    }
    completions = null;
    comm.throwIfCopyFailed();
    return true;
  }
}
