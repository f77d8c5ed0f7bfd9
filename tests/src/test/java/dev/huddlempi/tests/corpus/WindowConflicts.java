package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.ints;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Op;
import dev.huddlempi.Target;
import dev.huddlempi.Window;

/** Accesses to the same bytes of a window that nothing puts in order. */
final class WindowConflicts {
  private WindowConflicts() {}

  // --check says: conflict at bytes 0 to 3
  static void fenceWrong(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.fence();
      if (world.rank() == 0) {
        window.put(ints(1), Target.at(0, 0)); // named
      } else {
        window.get(ints(1), Target.at(0, 0)); // named
      }
      window.fence();
    }
  }

  static void fenceRight(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.fence();
      if (world.rank() == 0) {
        window.put(ints(1), Target.at(0, 0));
      } else {
        window.get(ints(1), Target.at(0, 1));
      }
      window.fence();
    }
  }

  // --check says: conflict at bytes 0 to 3
  static void noFlushWrong(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.lock(1 - world.rank());
      window.put(ints(1), Target.at(1 - world.rank(), 0)); // named
      window.get(ints(1), Target.at(1 - world.rank(), 0)); // named
      window.unlock(1 - world.rank());
    }
  }

  static void noFlushRight(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.lock(1 - world.rank());
      window.put(ints(1), Target.at(1 - world.rank(), 0));
      window.flush(1 - world.rank());
      window.get(ints(1), Target.at(1 - world.rank(), 0));
      window.unlock(1 - world.rank());
    }
  }

  // --check says: Shared locks do not keep them apart
  static void lockAllWrong(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.lockAll();
      if (world.rank() == 0) {
        window.put(ints(1), Target.at(0, 0)); // named
      } else {
        window.get(ints(1), Target.at(0, 0)); // named
      }
      window.unlockAll();
    }
  }

  static void lockAllRight(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.lockAll();
      if (world.rank() == 0) {
        window.put(ints(1), Target.at(0, 0));
        window.flush(0);
        world.send(Buf.EMPTY, 1, 0);
      } else {
        world.recv(Buf.EMPTY, 0, 0);
        window.get(ints(1), Target.at(0, 0));
      }
      window.unlockAll();
    }
  }

  // --check says: conflict at bytes 0 to 3
  static void exposureWrong(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      if (world.rank() == 0) {
        window.post(world.group());
      }
      window.start(world.group().include(0));
      window.put(ints(1), Target.at(0, 0)); // named
      window.complete();
      if (world.rank() == 0) {
        window.await();
      }
    }
  }

  static void exposureRight(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      if (world.rank() == 0) {
        window.post(world.group());
      }
      window.start(world.group().include(0));
      window.accumulate(ints(1), Target.at(0, 0), Op.SUM);
      window.complete();
      if (world.rank() == 0) {
        window.await();
      }
    }
  }
}
