package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.ints;

import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Target;
import dev.huddlempi.Window;

/** Accesses and synchronisation outside the epoch that they need. */
final class WindowEpochs {
  private WindowEpochs() {}

  // --check says: outside an epoch
  static void noFenceWrong(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.put(ints(1), Target.at(1 - world.rank(), 0)); // named
      window.fence();
    }
  }

  static void noFenceRight(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.fence();
      window.put(ints(1), Target.at(1 - world.rank(), 0));
      window.fence();
    }
  }

  // --check says: outside an epoch
  static void otherTargetWrong(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.lock(world.rank());
      window.get(ints(1), Target.at(1 - world.rank(), 0)); // named
      window.unlock(world.rank());
    }
  }

  static void otherTargetRight(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      window.lock(1 - world.rank());
      window.get(ints(1), Target.at(1 - world.rank(), 0));
      window.unlock(1 - world.rank());
    }
  }

  // --check says: comes without a start
  static void noStartWrong(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      if (world.rank() == 0) {
        window.complete(); // named
      }
    }
  }

  static void noStartRight(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.INT)) {
      if (world.rank() == 0) {
        window.start(world.group().include(1));
        window.complete();
      } else {
        window.post(world.group().include(0));
        window.await();
      }
    }
  }
}
