package dev.huddlempi.tests.trace;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.util.concurrent.locks.LockSupport;

/** Short runs whose journals are known. */
final class Scenes {
  static final String HOSTILE_NAME = "</script><b>";
  static final int FLOOD_MESSAGES = 60_000;

  private Scenes() {}

  public static void main(String[] args) throws InterruptedException {
    Comm world = Mpi.init();
    if (args[0].equals("flood")) {
      flood(world);
    } else if (args[0].equals("overlap")) {
      overlap(world);
    } else if (args[0].equals("aim")) {
      aim(world, Integer.parseInt(args[1]), Integer.parseInt(args[2]));
    } else if (args[0].equals("persist")) {
      persist(world, Integer.parseInt(args[1]), Integer.parseInt(args[2]));
    } else {
      world.setName(HOSTILE_NAME);
      converse(world);
      world.recv(Buf.EMPTY, (world.rank() + 1) % 2, 9);
    }
  }

  /** Rank 1 completes its two receives in the order in which they did not match. */
  private static void converse(Comm world) throws InterruptedException {
    if (world.rank() == 0) {
      world.send(Buf.of(new byte[10]), 1, 5);
      world.send(Buf.of(new byte[20]), 1, 5);
    } else if (world.rank() == 1) {
      Request earlier = world.irecv(Buf.of(new byte[20]), 0, 5);
      world.irecv(Buf.of(new byte[20]), 0, 5).await();
      earlier.await();
      world.send(Buf.of(new byte[200_000]), 2, 7);
    } else {
      world.recv(Buf.of(new byte[200_000]), Mpi.ANY_SOURCE, Mpi.ANY_TAG);
      Thread.sleep(50);
    }
    try (Window window = Window.allocate(world, 1, Datatype.LONG)) {
      window.fence();
      if (world.rank() == 2) {
        window.get(Buf.of(new long[1]), Target.at(0, 0));
      }
      window.lastFence();
    }
  }

  /** Many times what a ring holds, and then a wait to be killed. */
  private static void flood(Comm world) throws InterruptedException {
    Buf word = Buf.of(new long[1]);
    for (int i = 0; i < FLOOD_MESSAGES; i++) {
      world.sendrecvReplace(word, world.rank(), 0, world.rank(), 0);
    }
    world.barrier();
    System.out.println(ProcessHandle.current().pid());
    Thread.sleep(Long.MAX_VALUE);
  }

  /**
   * One thread waits for a second, in which the other makes a short call. Then the rank dies idle.
   */
  private static void overlap(Comm world) throws InterruptedException {
    Thread sender =
        new Thread(
            () -> {
              LockSupport.parkNanos(1_000_000_000);
              world.send(Buf.EMPTY, 0, 0);
            });
    sender.start();
    world.recv(Buf.EMPTY, 0, 0);
    Thread.sleep(500);
    Runtime.getRuntime().halt(9);
  }

  private static void persist(Comm world, int firstRoot, int secondRoot) {
    Plan first = world.persistent().bcast(Buf.of(new int[1]), firstRoot);
    Plan second = world.persistent().bcast(Buf.of(new int[1]), secondRoot);
    first.start().await();
    Plan.startAll(first, second);
    first.await();
    second.await();
    Mpi.finish();
  }

  private static void aim(Comm world, int root, int target) {
    world.bcast(Buf.of(new int[1]), root);
    try (Window window = Window.allocate(world, 1, Datatype.LONG)) {
      window.fence();
      window.get(Buf.of(new long[1]), Target.at(target, 0));
      window.lastFence();
    }
    Mpi.finish();
  }
}
