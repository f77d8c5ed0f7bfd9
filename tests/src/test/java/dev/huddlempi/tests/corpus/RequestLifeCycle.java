package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.ints;

import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.MpiFile;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;

/** Requests that are never completed, or are used in the wrong state. */
final class RequestLifeCycle {
  private RequestLifeCycle() {}

  // --check says: was never completed
  static void receiveWrong(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(1), 1, 0);
    } else {
      world.irecv(ints(1), 0, 0); // named
    }
  }

  static void receiveRight(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(1), 1, 0);
    } else {
      world.irecv(ints(1), 0, 0).await();
    }
  }

  // --check says: was never completed
  static void overwrittenWrong(Comm world) {
    if (world.rank() == 0) {
      Request send = world.isend(ints(1), 1, 0); // named
      send = world.isend(ints(1), 1, 1);
      send.await();
    } else {
      world.recv(ints(1), 0, 0);
      world.recv(ints(1), 0, 1);
    }
  }

  static void overwrittenRight(Comm world) {
    if (world.rank() == 0) {
      Request send = world.isend(ints(1), 1, 0);
      send.await();
      send = world.isend(ints(1), 1, 1);
      send.await();
    } else {
      world.recv(ints(1), 0, 0);
      world.recv(ints(1), 0, 1);
    }
  }

  // --check says: still active
  static void startedTwiceWrong(Comm world) {
    try (Plan plan = world.persistent().barrier()) {
      plan.start(); // named
      plan.start(); // named
      plan.await();
    }
  }

  static void startedTwiceRight(Comm world) {
    try (Plan plan = world.persistent().barrier()) {
      plan.start();
      plan.await();
      plan.start();
      plan.await();
    }
  }

  // --check says: the request of rput
  static void accessWrong(Comm world) {
    try (Window window = Window.allocate(world, 1, Datatype.INT)) {
      window.lock(1 - world.rank());
      window.rput(ints(1), Target.at(1 - world.rank(), 0)); // named
      window.unlock(1 - world.rank());
    }
  }

  static void accessRight(Comm world) {
    try (Window window = Window.allocate(world, 1, Datatype.INT)) {
      window.lock(1 - world.rank());
      window.rput(ints(1), Target.at(1 - world.rank(), 0)).await();
      window.unlock(1 - world.rank());
    }
  }

  // --check says: the request of writeAt
  static void fileWrong(Comm world) {
    try (MpiFile file = MpiFile.open(world, Corpus.FILE, Corpus.SCRATCH)) {
      file.nonblocking().writeAt(4L * world.rank(), ints(1)); // named
    }
  }

  static void fileRight(Comm world) {
    try (MpiFile file = MpiFile.open(world, Corpus.FILE, Corpus.SCRATCH)) {
      file.nonblocking().writeAt(4L * world.rank(), ints(1)).await();
    }
  }
}
