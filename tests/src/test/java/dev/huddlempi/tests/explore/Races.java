package dev.huddlempi.tests.explore;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.Request;
import dev.huddlempi.Target;
import dev.huddlempi.Window;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Scanner;

/** The programs of {@link ExploreTest}, chosen by the first argument. */
final class Races {
  private static int runsOfThisClass;

  private record Point(int x) implements Serializable {}

  private Races() {}

  public static void main(String[] args) throws Exception {
    Comm world = Mpi.init();
    switch (args[0]) {
      case "arrivals" -> arrivals(world, args[1]);
      case "fresh" -> startFresh(world);
      case "pairs" -> independentPairs(world);
      case "some" -> awaitSome(world);
      case "polls" -> poll(world, true);
      case "polls-in-vain" -> poll(world, false);
      case "buffered-only" -> raceOnlyIfBuffered(world);
      case "tickets" -> drawTickets(world);
      case "random" -> sendAtRandom(world);
      case "threads" -> barrierOnAnotherThread(world);
      default -> throw new IllegalArgumentException(args[0]);
    }
    Mpi.finish();
    if (List.of(args).contains("exit")) {
      System.exit(0);
    }
  }

  private static void arrivals(Comm world, String fatal) {
    StringBuilder order = new StringBuilder();
    if (world.rank() > 0) {
      world.send(Buf.EMPTY, 0, 0);
      return;
    }
    for (int i = 1; i < world.size(); i++) {
      order.append(world.recv(Buf.EMPTY, Mpi.ANY_SOURCE, 0).source());
    }
    System.out.println(order);
    if (fatal.contentEquals(order)) {
      throw new IllegalStateException("arrived as " + order);
    }
  }

  private static void startFresh(Comm world) {
    int input = world.rank() == 0 ? new Scanner(System.in).nextInt() : 0;
    Point point = world.objects().bcast(new Point(input), 0);
    String before = System.setProperty("seen", "yes");
    System.out.println(point + " " + runsOfThisClass++ + " " + before);
  }

  /** In each of two rounds, ranks 0 and 3 each receive from two others. */
  private static void independentPairs(Comm world) {
    for (int round = 0; round < 2; round++) {
      if (world.rank() % 3 == 0) {
        world.recv(Buf.EMPTY, Mpi.ANY_SOURCE, 0);
        world.recv(Buf.EMPTY, Mpi.ANY_SOURCE, 0);
      } else {
        world.send(Buf.EMPTY, world.rank() / 3 * 3, 0);
      }
      world.barrier();
    }
  }

  private static void awaitSome(Comm world) {
    if (world.rank() > 0) {
      world.send(Buf.EMPTY, 0, 0);
      return;
    }
    Request[] requests = new Request[world.size() - 1];
    Arrays.setAll(requests, i -> world.irecv(Buf.EMPTY, i + 1, 0));
    Request.awaitSome(requests);
    Request.awaitAll(requests);
  }

  private static void poll(Comm world, boolean sent) {
    if (world.rank() == 0) {
      while (world.iprobe(1, 0).isEmpty()) {
        Thread.onSpinWait();
      }
      world.recv(Buf.EMPTY, 1, 0);
    } else if (sent) {
      Request send = world.issend(Buf.EMPTY, 0, 0);
      while (send.test().isEmpty()) {
        Thread.onSpinWait();
      }
    }
  }

  /** Rank 2 sends only after rank 1's first send has returned, which takes buffering. */
  private static void raceOnlyIfBuffered(Comm world) {
    if (world.rank() == 0) {
      world.recv(Buf.EMPTY, Mpi.ANY_SOURCE, 0);
      world.recv(Buf.EMPTY, 2, 0);
    } else if (world.rank() == 1) {
      world.send(Buf.EMPTY, 0, 0);
      world.send(Buf.EMPTY, 2, 0);
    } else {
      world.recv(Buf.EMPTY, 1, 0);
      world.send(Buf.EMPTY, 0, 0);
    }
  }

  /** The order of the tickets matters, and that of the sums does not. */
  private static void drawTickets(Comm world) {
    try (Window window = Window.allocate(world, 2, Datatype.LONG)) {
      window.lockAll();
      window.accumulate(Buf.of(new long[] {1}), Target.at(0, 1), Op.SUM);
      window.fetchAndOp(1, Target.at(0, 0), Op.SUM);
      window.unlockAll();
    }
  }

  private static void sendAtRandom(Comm world) {
    int tag = new Random().nextInt(Integer.MAX_VALUE);
    int peer = 1 - world.rank();
    world.sendrecv(Buf.EMPTY, peer, tag, Buf.EMPTY, peer, Mpi.ANY_TAG);
  }

  private static void barrierOnAnotherThread(Comm world) throws InterruptedException {
    world.barrier();
    Thread other = new Thread(world::barrier);
    other.start();
    other.join();
  }
}
