package dev.huddlempi;

import java.util.function.LongSupplier;

/**
 * A file's shared pointer, in a window at rank 0. The window's lock also keeps the accesses of
 * atomic mode apart. A rank holds it only within a call, so nobody waits for a rank that computes.
 */
final class SharedPointer {
  private static final int OWNER = 0;

  private final Window window;

  SharedPointer(Comm comm) {
    window = Window.allocate(comm, comm.rank() == OWNER ? 1 : 0, Datatype.LONG);
    window.setName(comm.toString());
  }

  /** Returns where the pointer was. */
  long advance(long etypes) {
    return update(etypes, Op.SUM);
  }

  void set(long etypes) {
    update(etypes, Op.REPLACE);
  }

  private long update(long operand, Op op) {
    return locked(false, () -> window.fetchAndOp(operand, Target.at(OWNER, 0), op));
  }

  /** A window's lock belongs to the rank, so its threads take turns. */
  synchronized long locked(boolean exclusive, LongSupplier action) {
    try (Window.Epoch ignored = exclusive ? window.lock(OWNER) : window.lockShared(OWNER)) {
      return action.getAsLong();
    }
  }

  void close() {
    window.close();
  }
}
