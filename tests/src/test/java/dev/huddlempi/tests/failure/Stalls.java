package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.MpiFile;
import dev.huddlempi.MpiFile.Mode;
import dev.huddlempi.Op;
import dev.huddlempi.Status;
import dev.huddlempi.Window;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;

/** Jobs that hang, and jobs that only look as if they did. The argument picks one. */
final class Stalls {
  /** Several times what the launcher needs to find a deadlock. */
  private static final long PAUSE_MILLIS = 2500;

  private Stalls() {}

  public static void main(String[] args) throws Exception {
    Mpi.run(world -> play(world, args));
  }

  private static void play(Comm world, String[] args) throws Exception {
    String scenario = args[0];
    Buf word = Buf.of(new int[1]);
    int rank = world.rank();
    switch (scenario) {
      case "window" -> {
        Window window = Window.allocate(world, 1, Datatype.INT);
        if (rank == 0) {
          window.start(world.group().include(1));
        } else if (rank == 2) {
          window.post(world.group().include(0)).close();
        }
      }
      case "file" -> {
        MpiFile file = MpiFile.open(world, Path.of(args[1]), Mode.CREATE, Mode.WRITE_ONLY);
        if (rank == 0) {
          file.writeAll(word);
        }
      }
      case "throws-in-window" -> {
        try (Window outer = Window.allocate(world, 1, Datatype.INT);
            Window inner = Window.allocate(world, 1, Datatype.INT)) {
          throwInRankOne(world);
        }
      }
      case "throws-in-file" -> {
        try (MpiFile file = MpiFile.open(world, Path.of(args[1]), Mode.CREATE, Mode.WRITE_ONLY)) {
          throwInRankOne(world);
        }
      }
      case "throws-before-finalize" -> {
        try {
          throwInRankOne(world);
        } finally {
          Mpi.finish();
        }
      }
      case "caught" -> {
        if (rank == 0) {
          world.bcast(word, 0);
          world.bcast(word, 0);
        } else {
          assertThatThrownBy(() -> world.bcast(Buf.of(new int[2]), 0))
              .isInstanceOf(MpiException.class);
        }
      }
      case "endless" -> {
        if (rank == 0) {
          Thread.sleep(Long.MAX_VALUE);
        }
        world.irecv(word, 0, 7).await();
      }
      case "latch" -> {
        new CountDownLatch(rank == 0 ? 1 : 0).await();
        world.barrier();
      }
      case "wrong-root" -> world.bcast(word, rank == 2 ? 3 : 1);
      case "joined-thread" -> {
        FutureTask<Status> probing =
            new FutureTask<>(() -> world.probe(Mpi.ANY_SOURCE, Mpi.ANY_TAG));
        new Thread(probing).start();
        probing.get();
      }
      case "locks" -> {
        // Rank 0's part is mapped and rank 1's is served, so each kind of lock has a waiter.
        Window window = Window.create(world, rank == 0 ? Buf.of(Mpi.allocate(4)) : word);
        window.lock(rank);
        world.barrier();
        window.lock(1 - rank);
      }
      case "own-messages" -> {
        // Rank 0 comes to hold the notice of a post, and Finalize's message.
        Window window = Window.allocate(world, 1, Datatype.INT);
        if (rank == 0) {
          world.recv(word, 1, Mpi.ANY_TAG);
        } else {
          window.post(world.group().include(0));
        }
      }
      case "late" -> sendLate(world, word);
      default -> throw new IllegalArgumentException(scenario);
    }
  }

  /** First a main thread is late, then another thread while both main threads wait. */
  private static void sendLate(Comm world, Buf word) throws Exception {
    if (world.rank() == 0) {
      Thread.sleep(PAUSE_MILLIS);
    }
    world.barrier();
    if (world.rank() == 0) {
      new Thread(
              new FutureTask<>(
                  () -> {
                    Thread.sleep(PAUSE_MILLIS);
                    return world.isend(Buf.of(new int[] {42}), 1, 0);
                  }))
          .start();
      world.recv(word, 1, 0);
    } else {
      int[] value = new int[1];
      world.recv(Buf.of(value), 0, 0);
      System.out.println(value[0]);
      world.send(word, 0, 0);
    }
  }

  private static void throwInRankOne(Comm world) {
    if (world.rank() == 1) {
      throw new IllegalStateException("the real bug");
    }
    world.allreduce(1, Op.SUM);
  }
}
