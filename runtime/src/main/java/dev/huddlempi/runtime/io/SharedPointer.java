package dev.huddlempi.runtime.io;

import dev.huddlempi.runtime.communicator.CommunicatorSplit;
import dev.huddlempi.runtime.communicator.CommunicatorState;
import dev.huddlempi.runtime.rma.WindowEngine;
import dev.huddlempi.runtime.rma.WindowMemory;
import dev.huddlempi.runtime.rma.WindowOperation;
import dev.huddlempi.transport.memory.Region;
import dev.huddlempi.transport.memory.Regions;
import java.util.function.LongSupplier;

/**
 * A file's shared pointer, in a window at rank 0. The window's lock also keeps the accesses of
 * atomic mode apart. A rank holds that lock only within a call, so nobody waits for a rank that
 * computes.
 */
public final class SharedPointer {
  private static final int OWNER = 0;

  private final CommunicatorState comm;
  private final WindowEngine window;

  SharedPointer(CommunicatorState file) {
    comm = CommunicatorSplit.merge(file, 0);
    comm.hideBehind(CommunicatorState.Role.WINDOW, "a window");
    comm.name = file.toString();
    int bytes = comm.rank() == OWNER ? Long.BYTES : 0;
    window =
        new WindowEngine(
            comm, Regions.mapped(WindowMemory.allocate(comm, bytes), 0, bytes), 1, null);
  }

  /** Returns where the pointer was. */
  public long advance(long etypes) {
    return update(WindowOperation.SUM_OF_LONGS, etypes);
  }

  public void set(long etypes) {
    update(WindowOperation.REPLACE, etypes);
  }

  private long update(int operation, long operand) {
    Region word = Regions.of(new long[] {operand});
    return locked(
        false,
        () -> {
          window.await(window.access(operation, OWNER, 0, null, Long.BYTES, word, word), OWNER);
          return word.getLong(0);
        });
  }

  /** A window's lock belongs to the rank, so the rank's threads take turns. */
  synchronized long locked(boolean exclusive, LongSupplier action) {
    window.epochs.lock(OWNER, exclusive);
    try {
      return action.getAsLong();
    } finally {
      window.epochs.unlock(OWNER);
    }
  }

  void close() {
    window.close(0);
    comm.free();
  }
}
