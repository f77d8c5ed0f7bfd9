package dev.huddlempi.tests.simulate;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Patterns whose virtual time can be worked out by hand. Each argument names one. Rank 0 prints its
 * name, and the microseconds from its start to its end at the slowest rank.
 */
final class Timed {
  private static final int SMALL = 12_500;
  private static final int LARGE = 1_250_000;

  private final Comm world;
  private final int rank;
  private final int size;

  private Timed(Comm world) {
    this.world = world;
    rank = world.rank();
    size = world.size();
  }

  public static void main(String[] args) throws InterruptedException {
    Timed timed = new Timed(Mpi.init());
    for (String name : args) {
      timed.time(name);
    }
    long start = System.nanoTime();
    Thread.sleep(timed.rank == 0 ? 5_000 : 0);
    Mpi.finish();
    if (System.nanoTime() - start < 4_900_000_000L) {
      throw new AssertionError("Finalize has not waited for rank 0");
    }
  }

  private void time(String name) throws InterruptedException {
    try (Window window = Window.create(world, Buf.of(new byte[SMALL]))) {
      // Ranks leave a collective at different times, so all sleep until the same moment.
      LongSupplier clock = System::nanoTime;
      long start = world.allreduce(clock.getAsLong(), Op.MAX) + TimeUnit.SECONDS.toNanos(1);
      TimeUnit.NANOSECONDS.sleep(start - System.nanoTime());
      run(name, window);
      double micros = Mpi.wtime() * 1e6 - start / 1e3;
      // The messages that follow must not share a link with those of a slower rank.
      Thread.sleep(10_000);
      micros = world.allreduce(micros, Op.MAX);
      if (rank == 0) {
        System.out.println(name + " " + micros);
      }
    }
  }

  private void run(String name, Window window) throws InterruptedException {
    Buf data = Buf.of(new byte[name.endsWith("-large") ? LARGE : SMALL]);
    switch (name.replace("-large", "")) {
      case "pingpong" -> pingPong(data);
      case "ring" -> ring(data);
      case "chain" -> chain(data);
      case "flat" -> flatBroadcast(data);
      case "tree" -> treeBroadcast(data);
      case "bcast" -> world.bcast(Buf.of(new byte[16 * SMALL]), 0);
      case "gather" -> world.gather(data, Buf.of(new byte[size * (int) data.bytes()]), 0);
      case "late-receive" -> lateReceive(data);
      case "poll" -> poll(data);
      case "get" -> get(data, window);
      case "farm" -> farm();
      default -> throw new IllegalArgumentException(name);
    }
  }

  private void pingPong(Buf data) {
    for (int turn = 0; turn < 20 && rank < 2; turn++) {
      if (turn % 2 == rank) {
        world.send(data, 1 - rank, 0);
      } else {
        world.recv(data, 1 - rank, 0);
      }
    }
  }

  private void ring(Buf data) {
    if (rank > 0) {
      world.recv(data, rank - 1, 0);
    }
    world.send(data, (rank + 1) % size, 0);
    if (rank == 0) {
      world.recv(data, size - 1, 0);
    }
  }

  /** Each rank sends before it receives, so the messages flow from the last to the first. */
  private void chain(Buf data) {
    world.send(data, rank + 1 < size ? rank + 1 : Mpi.PROC_NULL, 0);
    world.recv(data, rank > 0 ? rank - 1 : Mpi.PROC_NULL, 0);
  }

  private void flatBroadcast(Buf data) {
    for (int to = 1; to < size && rank == 0; to++) {
      world.send(data, to, 0);
    }
    if (rank > 0) {
      world.recv(data, 0, 0);
    }
  }

  private void treeBroadcast(Buf data) {
    for (int reached = 1; reached < size; reached *= 2) {
      if (rank < reached) {
        world.ssend(data, rank + reached, 0);
      } else if (rank < 2 * reached) {
        world.recv(data, rank - reached, 0);
      }
    }
  }

  /**
   * Only the sender's time counts: its data flows when the receive is posted, not when it is
   * awaited.
   */
  private void lateReceive(Buf data) throws InterruptedException {
    if (rank == 0) {
      world.ssend(data, 1, 0);
      Thread.sleep(100);
    } else if (rank == 1) {
      Thread.sleep(20);
      Request receive = world.irecv(data, 0, 0);
      Thread.sleep(30);
      receive.await();
    }
  }

  private void poll(Buf data) throws InterruptedException {
    if (rank == 0) {
      Thread.sleep(10);
      world.send(data, 1, 0);
    } else if (rank == 1) {
      while (world.iprobe(0, 0).isEmpty()) {
        Thread.onSpinWait();
      }
      Request reply = world.irecv(data, 0, 0);
      while (reply.test().isEmpty()) {
        Thread.onSpinWait();
      }
    }
  }

  /** The owner serves the lock, the get and the unlock while it sleeps. */
  private void get(Buf data, Window window) {
    if (rank == 0) {
      window.lock(1);
      window.get(data, Target.at(1, 0));
      window.unlock(1);
    }
  }

  /** A task takes worker w for w ms. */
  private void farm() throws InterruptedException {
    int[] more = {1};
    for (int task = 0; rank == 0 && task < 66 + size - 1; task++) {
      more[0] = task < 66 ? 1 : 0;
      world.send(Buf.of(more), world.recv(Buf.EMPTY, Mpi.ANY_SOURCE, 0).source(), 0);
    }
    while (rank > 0 && more[0] == 1) {
      world.sendrecv(Buf.EMPTY, 0, 0, Buf.of(more), 0, 0);
      Thread.sleep((long) more[0] * rank);
    }
  }
}
