package dev.huddlempi.tests.trace;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.ProfileRegion;
import dev.huddlempi.Request;

/** Programs that are slow, or fail, for one known reason. A comment marks the line to blame. */
final class Planted {
  private Planted() {}

  public static void main(String[] args) throws InterruptedException {
    Mpi.run(
        world -> {
          switch (args[0]) {
            case "uneven" -> uneven(world);
            case "serial" -> serial(world);
            case "tail" -> Thread.sleep(world.rank() == 0 ? 400 : 0);
            case "chain" -> chain(world);
            case "tiny" -> tiny(world, Integer.parseInt(args[1]));
            default -> orders(world);
          }
        });
  }

  private static void uneven(Comm world) throws InterruptedException {
    for (int step = 0; step < 5; step++) {
      try (ProfileRegion region = Mpi.region("solve <b>")) {
        Thread.sleep(world.rank() == 2 ? 90 : 30);
        sum(world); // caller
      }
    }
    sum(world);
  }

  private static void sum(Comm world) {
    world.allreduce(1.0, Op.SUM); // uneven
  }

  private static void serial(Comm world) throws InterruptedException {
    if (world.rank() == 0) {
      Thread.sleep(400);
    }
    world.bcast(Buf.of(new byte[1000]), 0); // serial
    Thread.sleep(400 / world.size());
  }

  private static void chain(Comm world) {
    Buf block = Buf.of(new byte[4_000_000]);
    for (int step = 0; step < 20; step++) {
      if (world.rank() + 1 < world.size()) {
        world.send(block, world.rank() + 1, 0); // chain
      }
      if (world.rank() > 0) {
        world.recv(block, world.rank() - 1, 0);
      }
      world.barrier();
    }
  }

  /** Pairs of ranks exchange one number at a time. */
  private static void tiny(Comm world, int count) {
    Buf word = Buf.of(new long[1]);
    int partner = world.rank() ^ 1;
    for (int i = 0; i < count; i++) {
      world.sendrecvReplace(word, partner, 0, partner, 0); // tiny
    }
  }

  /** Calls whose order in steps is known, on 3 ranks. Then rank 1 throws. */
  private static void orders(Comm world) throws InterruptedException {
    Comm reversed = world.split(0, -world.rank());
    Buf word = Buf.of(new int[1]);
    if (world.rank() == 0) {
      world.ssend(word, 1, 1);
      world.issend(word, 1, 2).await();
    } else if (world.rank() == 1) {
      for (int tag = 1; tag <= 2; tag++) {
        world.iprobe(2, 0);
        world.iprobe(2, 0);
        world.iprobe(2, 0);
        world.recv(word, 0, tag);
      }
      Thread helper = new Thread(() -> world.send(word, 2, 3), "helper");
      helper.start();
      helper.join();
    } else {
      world.recv(word, 1, 3);
      world.iprobe(0, 0);
      world.iprobe(0, 0);
    }
    Request barrier = world.nonblocking().barrier();
    barrier.await();
    reversed.bcast(Buf.of(new byte[3000]), 0);
    if (world.rank() == 1) {
      Thread.sleep(100);
      throw new IllegalStateException("<b>no such cell");
    }
    world.barrier();
  }
}
