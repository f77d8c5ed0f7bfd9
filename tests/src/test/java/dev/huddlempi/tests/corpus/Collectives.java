package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.floats;
import static dev.huddlempi.tests.corpus.Corpus.ints;

import dev.huddlempi.Buf;
import dev.huddlempi.CartComm;
import dev.huddlempi.Comm;
import dev.huddlempi.Intercomm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;

/** Collectives on which the ranks disagree. */
final class Collectives {
  private Collectives() {}

  // --check says: disagree on a collective
  static void rootWrong(Comm world) {
    world.bcast(ints(1), world.rank()); // named
  }

  static void rootRight(Comm world) {
    world.bcast(ints(1), 0);
  }

  // --check says: disagree on a collective
  static void orderWrong(Comm world) {
    if (world.rank() == 0) {
      world.bcast(ints(1), 0); // named
      world.barrier();
    } else {
      world.barrier(); // named
      world.bcast(ints(1), 0);
    }
  }

  static void orderRight(Comm world) {
    if (world.rank() == 0) {
      world.bcast(ints(1), 0);
      world.barrier();
    } else {
      world.bcast(ints(1), 0);
      world.barrier();
    }
  }

  // --check says: disagree on a collective
  static void nonblockingOperationWrong(Comm world) {
    if (world.rank() == 0) {
      world.nonblocking().allreduce(ints(1), ints(1), Op.SUM).await(); // named
    } else {
      world.nonblocking().allreduce(ints(1), ints(1), Op.MAX).await(); // named
    }
  }

  static void nonblockingOperationRight(Comm world) {
    if (world.rank() == 0) {
      world.nonblocking().allreduce(ints(1), ints(1), Op.SUM).await();
    } else {
      world.nonblocking().allreduce(ints(1), ints(1), Op.SUM).await();
    }
  }

  // --check says: Give both sides the same type
  static void nonblockingTypeWrong(Comm world) {
    if (world.rank() == 0) {
      world.nonblocking().bcast(ints(1), 0).await(); // named
    } else {
      world.nonblocking().bcast(floats(1), 0).await(); // named
    }
  }

  static void nonblockingTypeRight(Comm world) {
    if (world.rank() == 0) {
      world.nonblocking().bcast(ints(1), 0).await();
    } else {
      world.nonblocking().bcast(ints(1), 0).await();
    }
  }

  // --check says: is nonblocking barrier
  static void formWrong(Comm world) {
    if (world.rank() == 0) {
      world.nonblocking().barrier().await(); // named
    } else {
      world.barrier(); // named
    }
  }

  static void formRight(Comm world) {
    if (world.rank() == 0) {
      world.nonblocking().barrier().await();
    } else {
      world.nonblocking().barrier().await();
    }
  }

  // --check says: deadlock
  static void earlyCompletionWrong(Comm world) {
    if (world.rank() == 0) {
      Request bcast = world.nonblocking().bcast(ints(1), 0);
      bcast.await(); // named
      world.send(ints(1), 1, 0);
    } else {
      world.recv(ints(1), 0, 0); // named
      world.nonblocking().bcast(ints(1), 0).await();
    }
  }

  static void earlyCompletionRight(Comm world) {
    if (world.rank() == 0) {
      Request bcast = world.nonblocking().bcast(ints(1), 0);
      world.send(ints(1), 1, 0);
      bcast.await();
    } else {
      world.recv(ints(1), 0, 0);
      world.nonblocking().bcast(ints(1), 0).await();
    }
  }

  // --check says: disagree on a collective
  static void persistentCountWrong(Comm world) {
    Buf data = ints(1 + world.rank());
    try (Plan plan = world.persistent().bcast(data, 0)) { // named
      plan.start().await();
    }
  }

  static void persistentCountRight(Comm world) {
    Buf data = ints(2);
    try (Plan plan = world.persistent().bcast(data, 0)) {
      plan.start().await();
    }
  }

  // --check says: Give both sides the same type
  static void neighborTypeWrong(Comm world) {
    try (CartComm ring = world.createCart(new int[] {2}, new boolean[] {true}).orElseThrow()) {
      if (world.rank() == 0) {
        ring.neighbors().allgather(ints(1), ints(2)); // named
      } else {
        ring.neighbors().allgather(floats(1), floats(2)); // named
      }
    }
  }

  static void neighborTypeRight(Comm world) {
    try (CartComm ring = world.createCart(new int[] {2}, new boolean[] {true}).orElseThrow()) {
      if (world.rank() == 0) {
        ring.neighbors().allgather(ints(1), ints(2));
      } else {
        ring.neighbors().allgather(ints(1), ints(2));
      }
    }
  }

  // --check says: Give both sides the same type
  static void reductionTypeWrong(Comm world) {
    Op keepRight = Op.of((left, right, count, type) -> {});
    if (world.rank() == 0) {
      world.reduce(ints(1), ints(1), keepRight, 0); // named
    } else {
      world.reduce(floats(1), null, keepRight, 0); // named
    }
  }

  static void reductionTypeRight(Comm world) {
    Op keepRight = Op.of((left, right, count, type) -> {});
    if (world.rank() == 0) {
      world.reduce(ints(1), ints(1), keepRight, 0);
    } else {
      world.reduce(ints(1), null, keepRight, 0);
    }
  }

  // --check says: Give both sides the same count
  static void scatteredCountsWrong(Comm world) {
    if (world.rank() == 0) {
      world.reduceScatter(ints(3), ints(2), new int[] {1, 2}, Op.SUM); // named
    } else {
      world.reduceScatter(ints(3), ints(2), new int[] {2, 1}, Op.SUM); // named
    }
  }

  static void scatteredCountsRight(Comm world) {
    if (world.rank() == 0) {
      world.reduceScatter(ints(3), ints(2), new int[] {1, 2}, Op.SUM);
    } else {
      world.reduceScatter(ints(3), ints(2), new int[] {1, 2}, Op.SUM);
    }
  }

  // --check says: Give both sides the same type
  static void intercommunicatorTypeWrong(Comm world) {
    try (Comm alone = world.split(world.rank(), 0);
        Intercomm inter = alone.createIntercomm(0, world, 1 - world.rank(), 0)) {
      if (world.rank() == 0) {
        inter.bcast(ints(1), Mpi.ROOT); // named
      } else {
        inter.bcast(floats(1), 0); // named
      }
    }
  }

  static void intercommunicatorTypeRight(Comm world) {
    try (Comm alone = world.split(world.rank(), 0);
        Intercomm inter = alone.createIntercomm(0, world, 1 - world.rank(), 0)) {
      if (world.rank() == 0) {
        inter.bcast(ints(1), Mpi.ROOT);
      } else {
        inter.bcast(ints(1), 0);
      }
    }
  }

  // --check says: blocks of data
  static void intercommunicatorRootWrong(Comm world) {
    try (Comm alone = world.split(world.rank(), 0);
        Intercomm inter = alone.createIntercomm(0, world, 1 - world.rank(), 0)) {
      if (world.rank() == 0) {
        inter.bcast(ints(1), Mpi.ROOT); // named
      } else {
        inter.bcast(ints(1), Mpi.ROOT); // named
      }
    }
  }

  static void intercommunicatorRootRight(Comm world) {
    try (Comm alone = world.split(world.rank(), 0);
        Intercomm inter = alone.createIntercomm(0, world, 1 - world.rank(), 0)) {
      if (world.rank() == 0) {
        inter.bcast(ints(1), Mpi.ROOT);
      } else {
        inter.bcast(ints(1), 0);
      }
    }
  }
}
