package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.floats;
import static dev.huddlempi.tests.corpus.Corpus.ints;

import dev.huddlempi.Comm;

/** Messages that are never received, or that do not fit their receive. */
final class Messages {
  private Messages() {}

  // --check says: was never received
  static void neverReceivedWrong(Comm world) {
    if (world.rank() == 0) {
      world.isend(ints(1), 1, 0).close(); // named
    }
  }

  static void neverReceivedRight(Comm world) {
    if (world.rank() == 0) {
      world.isend(ints(1), 1, 0).close();
    } else {
      world.recv(ints(1), 0, 0);
    }
  }

  // --check says: was never received
  static void probedOnlyWrong(Comm world) {
    if (world.rank() == 0) {
      world.isend(ints(1), 1, 0).close(); // named
    } else {
      world.mprobe(0, 0); // named
    }
  }

  static void probedOnlyRight(Comm world) {
    if (world.rank() == 0) {
      world.isend(ints(1), 1, 0).close();
    } else {
      world.mprobe(0, 0).recv(ints(1));
    }
  }

  // --check says: deadlock
  static void tagWrong(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(1), 1, 1); // named
    } else {
      world.recv(ints(1), 0, 2); // named
    }
  }

  static void tagRight(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(1), 1, 1);
    } else {
      world.recv(ints(1), 0, 1);
    }
  }

  // --check says: deadlock
  static void bothSendFirstWrong(Comm world) {
    world.send(ints(1), 1 - world.rank(), 0); // named
    world.recv(ints(1), 1 - world.rank(), 0);
  }

  static void bothSendFirstRight(Comm world) {
    world.sendrecv(ints(1), 1 - world.rank(), 0, ints(1), 1 - world.rank(), 0);
  }

  // --check says: expects 2 floats
  static void typeWrong(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(2), 1, 0); // named
    } else {
      world.recv(floats(2), 0, 0); // named
    }
  }

  static void typeRight(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(2), 1, 0);
    } else {
      world.recv(ints(2), 0, 0);
    }
  }

  // --check says: has room for 2 ints
  static void truncatedWrong(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(3), 1, 0); // named
    } else {
      world.recv(ints(2), 0, 0); // named
    }
  }

  static void truncatedRight(Comm world) {
    if (world.rank() == 0) {
      world.send(ints(3), 1, 0);
    } else {
      world.recv(ints(3), 0, 0);
    }
  }
}
