package dev.huddlempi.tests.corpus;

import static dev.huddlempi.tests.corpus.Corpus.ints;

import dev.huddlempi.Blocks;
import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Op;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;

/** Buffers that are touched before their call is complete. */
final class BuffersInUse {
  private BuffersInUse() {}

  // --check says: was changed before
  static void sendWrong(Comm world) {
    int[] data = {1};
    Request send = world.isend(Buf.of(data), 1 - world.rank(), 0); // named
    data[0]++;
    world.recv(ints(1), 1 - world.rank(), 0);
    send.await(); // named
  }

  static void sendRight(Comm world) {
    int[] data = {1};
    Request send = world.isend(Buf.of(data), 1 - world.rank(), 0);
    world.recv(ints(1), 1 - world.rank(), 0);
    send.await();
    data[0]++;
  }

  // --check says: was changed before
  static void receiveWrong(Comm world) {
    int[] data = {1};
    Request receive = world.irecv(Buf.of(data), 1 - world.rank(), 0); // named
    data[0] = 2;
    world.send(ints(1), 1 - world.rank(), 0);
    receive.await(); // named
  }

  static void receiveRight(Comm world) {
    int[] data = {1};
    data[0] = 2;
    Request receive = world.irecv(Buf.of(data), 1 - world.rank(), 0);
    world.send(ints(1), 1 - world.rank(), 0);
    receive.await();
  }

  // --check says: is still receiving into
  static void twoReceivesWrong(Comm world) {
    Buf room = ints(4);
    Request first = world.irecv(room.slice(0, 2), 1 - world.rank(), 0); // named
    Request second = world.irecv(room.slice(1, 2), 1 - world.rank(), 0); // named
    world.send(ints(2), 1 - world.rank(), 0);
    world.send(ints(2), 1 - world.rank(), 0);
    Request.awaitAll(first, second);
  }

  static void twoReceivesRight(Comm world) {
    Buf room = ints(4);
    Request first = world.irecv(room.slice(0, 2), 1 - world.rank(), 0);
    Request second = world.irecv(room.slice(2, 2), 1 - world.rank(), 0);
    world.send(ints(2), 1 - world.rank(), 0);
    world.send(ints(2), 1 - world.rank(), 0);
    Request.awaitAll(first, second);
  }

  // --check says: was changed before
  static void collectiveResultWrong(Comm world) {
    int[] sum = {0};
    Request request = world.nonblocking().allreduce(ints(1), Buf.of(sum), Op.SUM); // named
    sum[0] = 9;
    request.await(); // named
  }

  static void collectiveResultRight(Comm world) {
    int[] sum = {0};
    sum[0] = 9;
    Request request = world.nonblocking().allreduce(ints(1), Buf.of(sum), Op.SUM);
    request.await();
  }

  // --check says: is still receiving into
  static void plannedWrong(Comm world) {
    Buf sum = ints(1);
    try (Plan plan = world.persistent().allreduce(ints(1), sum, Op.SUM)) {
      plan.start(); // named
      world.bcast(sum, 0); // named
      plan.await();
    }
  }

  static void plannedRight(Comm world) {
    Buf sum = ints(1);
    try (Plan plan = world.persistent().allreduce(ints(1), sum, Op.SUM)) {
      plan.start();
      plan.await();
      world.bcast(sum, 0);
    }
  }

  // --check says: two blocks into the same memory
  static void overlappingBlocksWrong(Comm world) {
    world.gatherv(ints(2), Blocks.of(ints(4), 2, new int[] {0, 1}), 0); // named
  }

  static void overlappingBlocksRight(Comm world) {
    world.gatherv(ints(2), Blocks.of(ints(4), 2, new int[] {0, 2}), 0);
  }

  // --check says: was changed before
  static void putWrong(Comm world) {
    int[] data = {1};
    try (Window window = Window.allocate(world, 1, Datatype.INT)) {
      window.fence();
      window.put(Buf.of(data), Target.at(1 - world.rank(), 0)); // named
      data[0]++;
      window.fence(); // named
    }
  }

  static void putRight(Comm world) {
    int[] data = {1};
    try (Window window = Window.allocate(world, 1, Datatype.INT)) {
      window.fence();
      window.put(Buf.of(data), Target.at(1 - world.rank(), 0));
      window.fence();
      data[0]++;
    }
  }

  // --check says: is still receiving into
  static void getWrong(Comm world) {
    Buf value = ints(1);
    try (Window window = Window.allocate(world, 1, Datatype.INT)) {
      window.fence();
      window.get(value, Target.at(1 - world.rank(), 0)); // named
      world.allreduce(value, ints(1), Op.SUM); // named
      window.fence();
    }
  }

  static void getRight(Comm world) {
    Buf value = ints(1);
    try (Window window = Window.allocate(world, 1, Datatype.INT)) {
      window.fence();
      window.get(value, Target.at(1 - world.rank(), 0));
      window.fence();
      world.allreduce(value, ints(1), Op.SUM);
    }
  }
}
