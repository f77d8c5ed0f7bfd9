package dev.huddlempi;

import java.util.Arrays;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A window's synchronisation: which ranks this one may access now, and who may access it. */
final class Epochs {
  private enum Access {
    NONE,
    STARTED,
    SHARED,
    EXCLUSIVE
  }

  final AccessLog log;

  private final Comm comm;
  private final Route[] routes;
  private final Access[] access;
  private boolean fenced;
  private boolean started;
  private boolean lockedAll;
  private int locksHeld;

  /** Null outside an exposure epoch. */
  private Request @Nullable [] completions;

  Epochs(Comm comm, Route[] routes) {
    this.comm = comm;
    this.routes = routes;
    log = new AccessLog(comm);
    access = new Access[routes.length];
    Arrays.fill(access, Access.NONE);
  }

  boolean mayAccess(int rank) {
    return fenced || access[rank] != Access.NONE;
  }

  void checkAccess(int rank) {
    if (!mayAccess(rank)) {
      throw outOfOrder(
          "accesses rank " + rank + " outside an epoch. Open one with a fence, a lock or start.");
    }
  }

  private MpiException outOfOrder(String problem) {
    return comm.error(ErrorClass.RMA_SYNC, problem);
  }

  /** Returns whether the rank is one at all. */
  boolean checkRank(int rank) {
    comm.checkOpen();
    if ((rank < 0 || rank >= routes.length) && rank != Mpi.PROC_NULL) {
      throw comm.error(ErrorClass.RANK, Checks.outOfRange("target rank", rank, routes.length));
    }
    return rank != Mpi.PROC_NULL;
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

  void fence(boolean opensAnother) {
    checkClosed();
    if (Checking.ON) {
      log.fence();
    }
    try {
      for (Route route : routes) {
        route.flush();
      }
    } finally {
      // The others must not wait for good because an access of this rank was refused.
      comm.barrier();
      fenced = opensAnother;
    }
    comm.checkCopies();
  }

  void lock(int rank, boolean exclusive) {
    if (!checkRank(rank)) {
      return;
    }
    if (started || isLocked(rank)) {
      throw outOfOrder(
          started
              ? "comes between start and complete."
              : "was given rank " + rank + ", which this rank has locked already.");
    }
    routes[rank].lock(exclusive);
    fenced = false;
    access[rank] = exclusive ? Access.EXCLUSIVE : Access.SHARED;
    locksHeld++;
  }

  void unlock(int rank) {
    if (checkLocked(rank)) {
      if (lockedAll) {
        throw outOfOrder("cannot end a lock on all ranks. Unlock all.");
      }
      release(rank);
    }
  }

  /** Tells {@code --check} that this rank's later accesses to a target come after those so far. */
  void order(int rank) {
    if (Checking.ON) {
      log.settle(rank);
    }
  }

  void orderAll() {
    if (Checking.ON) {
      log.settleAll();
    }
  }

  private void release(int rank) {
    order(rank);
    boolean exclusive = access[rank] == Access.EXCLUSIVE;
    access[rank] = Access.NONE;
    locksHeld--;
    routes[rank].unlock(exclusive);
  }

  /** Returns whether the rank is one at all. */
  boolean checkLocked(int rank) {
    if (checkRank(rank) && !isLocked(rank)) {
      throw outOfOrder("needs a lock on rank " + rank + ", and this rank holds none.");
    }
    return rank != Mpi.PROC_NULL;
  }

  void lockAll() {
    comm.checkOpen();
    if (started || locksHeld > 0) {
      throw outOfOrder("comes while an access epoch is still open.");
    }
    for (int rank = 0; rank < routes.length; rank++) {
      lock(rank, false);
    }
    lockedAll = true;
  }

  void unlockAll() {
    comm.checkOpen();
    if (!lockedAll) {
      throw outOfOrder("comes without a lock on all ranks.");
    }
    lockedAll = false;
    forEach(IntStream.range(0, routes.length).toArray(), this::release);
  }

  /** Ends every lock that this rank holds, and returns whether there was any. */
  boolean releaseLocks() {
    int[] locked = IntStream.range(0, access.length).filter(this::isLocked).toArray();
    lockedAll = false;
    forEach(locked, this::release);
    return locked.length > 0;
  }

  void flushAll() {
    comm.checkOpen();
    if (locksHeld == 0) {
      throw outOfOrder("needs a lock, and this rank holds none.");
    }
    orderAll();
    for (Route route : routes) {
      route.flush();
    }
  }

  /** Goes on after a refused access, so that no rank is left locked or waiting. */
  private static void forEach(int[] ranks, IntConsumer action) {
    MpiException first = null;
    for (int rank : ranks) {
      try {
        action.accept(rank);
      } catch (MpiException refused) {
        first = first == null ? refused : first;
      }
    }
    if (first != null) {
      throw first;
    }
  }

  void post(Group origins) {
    int[] ranks = ranksOf(origins);
    if (completions != null) {
      throw outOfOrder("comes while this rank is exposed already. Wait first.");
    }
    completions =
        Arrays.stream(ranks)
            .mapToObj(rank -> comm.irecv(Buf.EMPTY, rank, WindowProtocol.COMPLETE_TAG))
            .toArray(Request[]::new);
    for (int rank : ranks) {
      comm.send(Buf.EMPTY, rank, WindowProtocol.POST_TAG);
    }
  }

  void start(Group targets) {
    int[] ranks = ranksOf(targets);
    if (started || locksHeld > 0) {
      throw outOfOrder("comes while an access epoch is still open.");
    }
    for (int rank : ranks) {
      comm.recv(Buf.EMPTY, rank, WindowProtocol.POST_TAG);
      access[rank] = Access.STARTED;
    }
    fenced = false;
    started = true;
  }

  void complete() {
    comm.checkOpen();
    if (!started) {
      throw outOfOrder("comes without a start.");
    }
    started = false;
    orderAll();
    forEach(
        IntStream.range(0, access.length).filter(rank -> access[rank] == Access.STARTED).toArray(),
        rank -> {
          access[rank] = Access.NONE;
          try {
            routes[rank].flush();
          } finally {
            comm.send(Buf.EMPTY, rank, WindowProtocol.COMPLETE_TAG);
          }
        });
  }

  /** Ends the exposure epoch if all origins have completed, and returns whether they have. */
  boolean endExposure(boolean wait) {
    comm.checkOpen();
    if (completions == null) {
      throw outOfOrder("comes without a post.");
    }
    if (wait) {
      Request.awaitAll(completions);
    } else if (Request.testAll(completions).isEmpty()) {
      return false;
    }
    completions = null;
    comm.checkCopies();
    return true;
  }

  private int[] ranksOf(Group group) {
    comm.checkOpen();
    return Arrays.stream(comm.checkSubgroup(group).members()).map(comm.group()::indexOf).toArray();
  }
}
