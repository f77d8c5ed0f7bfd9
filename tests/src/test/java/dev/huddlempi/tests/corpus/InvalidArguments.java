package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.floats;
import static dev.huddlempi.tests.corpus.Corpus.ints;

import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;

/** Calls whose arguments are wrong by themselves. */
final class InvalidArguments {
  private InvalidArguments() {}

  // --check says: destination rank 2
  static void rankWrong(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(1), world.size(), 0); // named
    } else {
      world.recv(ints(1), 0, 0);
    }
  }

  static void rankRight(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(1), world.size() - 1, 0);
    } else {
      world.recv(ints(1), 0, 0);
    }
  }

  // --check says: ANY_TAG, which only a receive takes
  static void tagWrong(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(1), 1, Mpi.ANY_TAG); // named
    } else {
      world.recv(ints(1), 0, Mpi.ANY_TAG);
    }
  }

  static void tagRight(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(1), 1, 7);
    } else {
      world.recv(ints(1), 0, Mpi.ANY_TAG);
    }
  }

  // --check says: was given root -1
  static void rootWrong(Comm world) {
    world.bcast(ints(1), -1); // named
  }

  static void rootRight(Comm world) {
    world.bcast(ints(1), 0);
  }

  // --check says: BAND
  static void operationWrong(Comm world) {
    world.allreduce(floats(1), floats(1), Op.BAND); // named
  }

  static void operationRight(Comm world) {
    world.allreduce(floats(1), floats(1), Op.SUM);
  }

  // --check says: has been freed
  static void freedCommunicatorWrong(Comm world) {
    Comm copy = world.dup();
    copy.close();
    copy.barrier(); // named
  }

  static void freedCommunicatorRight(Comm world) {
    Comm copy = world.dup();
    copy.barrier();
    copy.close();
  }
}
