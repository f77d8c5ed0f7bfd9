package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.ints;

import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.MpiFile;
import dev.huddlempi.Plan;
import dev.huddlempi.Window;

/** Handles that are still open at Finalize. */
final class Leaks {
  private Leaks() {}

  // --check says: the communicator made by split
  static void communicatorWrong(Comm world) {
    Comm alone = world.split(world.rank(), 0); // named
    alone.barrier();
  }

  static void communicatorRight(Comm world) {
    Comm alone = world.split(world.rank(), 0);
    alone.barrier();
    alone.close();
  }

  // --check says: the persistent request made by
  static void planWrong(Comm world) {
    Plan plan = world.persistent().barrier(); // named
    plan.start().await();
  }

  static void planRight(Comm world) {
    Plan plan = world.persistent().barrier();
    plan.start().await();
    plan.close();
  }

  // --check says: the window made by allocate
  static void windowWrong(Comm world) {
    Window window = Window.allocate(world, 1, Datatype.INT); // named
    window.fence();
  }

  static void windowRight(Comm world) {
    Window window = Window.allocate(world, 1, Datatype.INT);
    window.fence();
    window.close();
  }

  // --check says: the file made by open
  static void fileWrong(Comm world) {
    MpiFile file = MpiFile.open(world, Corpus.FILE, Corpus.SCRATCH); // named
    file.writeAt(4L * world.rank(), ints(1));
  }

  static void fileRight(Comm world) {
    MpiFile file = MpiFile.open(world, Corpus.FILE, Corpus.SCRATCH);
    file.writeAt(4L * world.rank(), ints(1));
    file.close();
  }
}
