package dev.huddlempi.tests.failure;

import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Mpi;
import dev.huddlempi.PartitionedReceive;
import dev.huddlempi.PartitionedSend;
import dev.huddlempi.Request;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchService;
import java.util.Timer;
import java.util.TimerTask;
import java.util.concurrent.FutureTask;

/**
 * Jobs in which every rank waits in a way that is no certain deadlock, until a file appears in the
 * directory that the second argument names.
 */
final class Suspects {
  private static final long HOUR_MILLIS = 3_600_000;

  private Suspects() {}

  public static void main(String[] args) throws Exception {
    Path directory = Path.of(args[1]);
    Mpi.run(
        world -> {
          if (args[0].equals("polls")) {
            poll(world, directory);
          } else {
            awaitFileEvent(world, directory);
          }
        });
  }

  /** Only a thread of the JDK's can end this wait. */
  private static void awaitFileEvent(Comm world, Path directory) throws IOException {
    try (WatchService watcher = directory.getFileSystem().newWatchService()) {
      directory.register(watcher, StandardWatchEventKinds.ENTRY_CREATE);
      new Thread(
              new FutureTask<>(
                  () -> {
                    watcher.take();
                    return world.isend(Buf.EMPTY, 0, 0);
                  }))
          .start();
      world.recv(Buf.EMPTY, 0, 0);
    }
  }

  private static void poll(Comm world, Path directory) throws InterruptedException {
    PartitionedSend send = world.psendInit(Buf.of(new int[1]), 1, 1, 3);
    if (world.rank() == 0) {
      Timer timer = new Timer(true);
      timer.schedule(
          new TimerTask() {
            @Override
            public void run() {}
          },
          HOUR_MILLIS);
      world.recv(Buf.EMPTY, 1, 5);
      send.start();
      send.ready(0);
      send.await();
      return;
    }
    Request one = world.irecv(Buf.EMPTY, 0, 1);
    Request other = world.irecv(Buf.EMPTY, 0, 2);
    PartitionedReceive parts = world.precvInit(Buf.of(new int[1]), 1, 0, 3);
    parts.start();
    while (!Files.exists(directory.resolve("go"))) {
      assertThat(world.iprobe(0, 0)).isEmpty();
      assertThat(one.test()).isEmpty();
      assertThat(Request.testAny(other)).isEmpty();
      assertThat(parts.hasArrived(0)).isFalse();
      Thread.sleep(50);
    }
    one.cancel();
    other.cancel();
    world.send(Buf.EMPTY, 0, 5);
    Request.awaitAll(one, other, parts);
  }
}
