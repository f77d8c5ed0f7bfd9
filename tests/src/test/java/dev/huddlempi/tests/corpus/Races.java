package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.ints;
import static dev.huddlempi.tests.corpus.Corpus.require;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;

/** Programs on three ranks that fail only for some outcomes of their choices. */
final class Races {
  private Races() {}

  // --explore says: deadlock
  static void wildcardWrong(Comm world) {
    if (world.rank() == 0) {
      world.recv(ints(1), Mpi.ANY_SOURCE, 0); // named
      world.recv(ints(1), 2, 0); // named
    } else {
      world.send(ints(1), 0, 0);
    }
  }

  static void wildcardRight(Comm world) {
    if (world.rank() == 0) {
      world.recv(ints(1), Mpi.ANY_SOURCE, 0);
      world.recv(ints(1), Mpi.ANY_SOURCE, 0);
    } else {
      world.send(ints(1), 0, 0);
    }
  }

  // --explore says: has room for 1 int
  static void probeWrong(Comm world) {
    if (world.rank() == 0) {
      int size = 0;
      for (int sender = 1; sender < 3; sender++) {
        int from = world.probe(Mpi.ANY_SOURCE, 0).source(); // named
        size = size + 1;
        world.recv(ints(size), from, 0); // named
      }
    } else {
      world.send(ints(world.rank()), 0, 0); // named
    }
  }

  static void probeRight(Comm world) {
    if (world.rank() == 0) {
      int size = 0;
      for (int sender = 1; sender < 3; sender++) {
        int from = world.probe(Mpi.ANY_SOURCE, 0).source();
        size = from;
        world.recv(ints(size), from, 0);
      }
    } else {
      world.send(ints(world.rank()), 0, 0);
    }
  }

  // --explore says: AssertionError
  static void awaitAnyWrong(Comm world) {
    if (world.rank() == 0) {
      Request[] both = {world.irecv(ints(1), 1, 0), world.irecv(ints(1), 2, 0)};
      int first = Request.awaitAny(both).orElseThrow().index(); // named
      require(both[1].await().source() == 2 - first); // named
    } else {
      world.send(ints(1), 0, 0);
    }
  }

  static void awaitAnyRight(Comm world) {
    if (world.rank() == 0) {
      Request[] both = {world.irecv(ints(1), 1, 0), world.irecv(ints(1), 2, 0)};
      int first = Request.awaitAny(both).orElseThrow().index();
      require(both[1 - first].await().source() == 2 - first);
    } else {
      world.send(ints(1), 0, 0);
    }
  }

  // --explore says: was never completed
  static void awaitSomeWrong(Comm world) {
    if (world.rank() == 0) {
      Request[] both = {world.irecv(ints(1), 1, 0), world.irecv(ints(1), 2, 0)}; // named
      Request.awaitSome(both); // named
    } else {
      world.isend(ints(1), 0, 0).close();
    }
  }

  static void awaitSomeRight(Comm world) {
    if (world.rank() == 0) {
      Request[] both = {world.irecv(ints(1), 1, 0), world.irecv(ints(1), 2, 0)};
      Request.awaitSome(both);
      Request.awaitAll(both);
    } else {
      world.isend(ints(1), 0, 0).close();
    }
  }

  // --explore says: AssertionError
  static void testWrong(Comm world) {
    if (world.rank() == 0) {
      int[] value = {0};
      Request receive = world.irecv(Buf.of(value), 1, 0);
      receive.test(); // named
      require(value[0] == 7); // named
    } else if (world.rank() == 1) {
      world.send(Buf.of(new int[] {7}), 0, 0);
    }
  }

  static void testRight(Comm world) {
    if (world.rank() == 0) {
      int[] value = {0};
      Request receive = world.irecv(Buf.of(value), 1, 0);
      receive.await();
      require(value[0] == 7);
    } else if (world.rank() == 1) {
      world.send(Buf.of(new int[] {7}), 0, 0);
    }
  }

  // --explore says: deadlock
  static void iprobeWrong(Comm world) {
    if (world.rank() == 0) {
      if (world.iprobe(1, 0).isPresent()) { // named
        world.recv(ints(1), 1, 0);
      }
    } else if (world.rank() == 1) {
      world.send(ints(1), 0, 0); // named
    }
  }

  static void iprobeRight(Comm world) {
    if (world.rank() == 0) {
      while (world.iprobe(1, 0).isEmpty()) {
        Thread.onSpinWait();
      }
      world.recv(ints(1), 1, 0);
    } else if (world.rank() == 1) {
      world.send(ints(1), 0, 0);
    }
  }

  // --explore says: AssertionError
  static void lockOrderWrong(Comm world) {
    try (Window window = Window.allocate(world, 1, Datatype.LONG)) {
      if (world.rank() > 0) {
        window.lock(0); // named
        window.fetchAndOp(world.rank(), Target.at(0, 0), Op.REPLACE);
        window.unlock(0);
      }
      world.barrier();
      if (world.rank() == 0) {
        require(window.memory().getLong(0) == 2); // named
      }
    }
  }

  static void lockOrderRight(Comm world) {
    try (Window window = Window.allocate(world, 1, Datatype.LONG)) {
      if (world.rank() > 0) {
        window.lock(0);
        window.fetchAndOp(world.rank(), Target.at(0, 0), Op.MAX);
        window.unlock(0);
      }
      world.barrier();
      if (world.rank() == 0) {
        require(window.memory().getLong(0) == 2);
      }
    }
  }

  // --explore says: with buffering
  static void bufferingWrong(Comm world) {
    if (world.rank() == 0) {
      int first = world.recv(ints(1), Mpi.ANY_SOURCE, 0).source(); // named
      require(first == 1); // named
      world.recv(ints(1), 2, 0);
    } else if (world.rank() == 1) {
      world.send(ints(1), 0, 0);
      world.send(ints(1), 2, 0);
    } else {
      world.recv(ints(1), 1, 0);
      world.send(ints(1), 0, 0);
    }
  }

  static void bufferingRight(Comm world) {
    if (world.rank() == 0) {
      int first = world.recv(ints(1), 1, 0).source();
      require(first == 1);
      world.recv(ints(1), 2, 0);
    } else if (world.rank() == 1) {
      world.send(ints(1), 0, 0);
      world.send(ints(1), 2, 0);
    } else {
      world.recv(ints(1), 1, 0);
      world.send(ints(1), 0, 0);
    }
  }
}
