package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.LARGE_INTS;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.onThreads;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static dev.huddlempi.tests.api.Expect.receiveInt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.Message;
import dev.huddlempi.Mpi;
import dev.huddlempi.Op;
import dev.huddlempi.PartitionedSend;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** What moves while a rank is outside MPI, interrupted, or in it with several threads. */
final class ProgressChecks {
  static final String DIRECTORY_PROPERTY = "signals";

  private ProgressChecks() {}

  private static Path signal(String name) {
    return Path.of(System.getProperty(DIRECTORY_PROPERTY), name);
  }

  /** Sleeps, without a call to MPI, until another rank has made the file. */
  private static void sleepUntil(Path signal) throws InterruptedException {
    while (!Files.exists(signal)) {
      Thread.sleep(5);
    }
  }

  @Check(minRanks = 2)
  static void startedSendsArriveWhileTheirSenderSleeps(Comm comm) throws Exception {
    int[] data = ints(LARGE_INTS, i -> i);
    if (comm.rank() == 0) {
      List<Request> sends = new ArrayList<>();
      for (int length : new int[] {LARGE_INTS, 1, 30_000, LARGE_INTS}) {
        sends.add(comm.issend(Buf.of(data).slice(0, length), 1, 0));
      }
      sleepUntil(signal("received"));
      Request.awaitAll(sends);
    } else if (comm.rank() == 1) {
      int[] room = new int[LARGE_INTS];
      for (int message = 0; message < 4; message++) {
        comm.recv(Buf.of(room), 0, 0);
      }
      assertThat(room).isEqualTo(data);
      Files.createFile(signal("received"));
    }
  }

  @Check(minRanks = 2)
  static void sendsOf128KibCompleteWhileTheReceiverSleeps(Comm comm) throws Exception {
    int[] data = new int[128 * 1024 / Integer.BYTES];
    int messages = 20;
    if (comm.rank() == 0) {
      for (int message = 0; message < messages; message++) {
        Arrays.fill(data, message);
        comm.send(Buf.of(data), 1, 0);
      }
      Files.createFile(signal("sent"));
    } else if (comm.rank() == 1) {
      sleepUntil(signal("sent"));
      for (int message = 0; message < messages; message++) {
        comm.recv(Buf.of(data), 0, 0);
        assertThat(IntStream.of(data).distinct().toArray()).containsExactly(message);
      }
    }
  }

  @Check(minRanks = 2)
  static void aStartedCollectiveGoesOnWhileARankSleeps(Comm comm) throws Exception {
    int[] data = ints(LARGE_INTS, i -> 1);
    Request sum = comm.nonblocking().allreduce(Buf.IN_PLACE, Buf.of(data), Op.SUM);
    if (comm.rank() == 0) {
      sleepUntil(signal("summed"));
    }
    sum.await();
    if (comm.rank() == 1) {
      Files.createFile(signal("summed"));
    }
    assertThat(data).isEqualTo(ints(LARGE_INTS, i -> comm.size()));
  }

  @Check
  static void anInterruptedThreadFinishesItsCallsAndKeepsItsFlag(Comm comm) throws Exception {
    int[] data = new int[LARGE_INTS];
    for (int late = 0; late < Math.min(2, comm.size()); late++) {
      if (comm.rank() == late) {
        // Long enough for the others to fall asleep.
        Thread.sleep(50);
      }
      Thread.currentThread().interrupt();
      Arrays.fill(data, comm.rank());
      comm.sendrecvReplace(Buf.of(data), next(comm), 0, previous(comm), 0);
      assertThat(comm.allreduce(1, Op.SUM)).isEqualTo(comm.size());
      assertThat(comm.objects().bcast("text", 0)).isEqualTo("text");
      assertThat(Thread.interrupted()).isTrue();
      assertThat(data[LARGE_INTS - 1]).isEqualTo(previous(comm));
    }
  }

  @Check
  static void anInterruptDuringAWaitDoesNotEndIt(Comm comm) throws Exception {
    Thread waiting =
        new Thread(
            () -> {
              assertThat(receiveInt(comm, previous(comm), 0)).isEqualTo(8);
              assertThat(Thread.currentThread().isInterrupted()).isTrue();
            });
    waiting.start();
    Thread.sleep(30);
    waiting.interrupt();
    comm.barrier();
    comm.send(one(8), next(comm), 0);
    waiting.join();
  }

  @Check
  static void threadsThatShareOneStreamGetEachMessageOnce(Comm comm) throws Exception {
    int threads = 3;
    int each = 100;
    Set<Integer> seen = ConcurrentHashMap.newKeySet();
    onThreads(
        threads,
        thread -> {
          for (int i = 0; i < each; i++) {
            int id = thread * each + i;
            Request send = comm.isend(Buf.of(ints(1 + id * id, at -> id)), next(comm), 0);
            Message message = comm.mprobe(Mpi.ANY_SOURCE, Mpi.ANY_TAG);
            int[] room = new int[(int) message.status().count(Datatype.INT)];
            message.recv(Buf.of(room));
            assertThat(room.length).isEqualTo(1 + room[0] * room[room.length - 1]);
            seen.add(room[0]);
            send.await();
          }
        });
    assertThat(seen.size()).isEqualTo(threads * each);
  }

  @Check
  static void threadsRunCollectivesOnCommunicatorsOfTheirOwn(Comm comm) throws Exception {
    List<Comm> own = List.of(comm.dup(), comm.dup(), comm.dup());
    onThreads(
        own.size(),
        thread -> {
          for (int round = 0; round < 20; round++) {
            try (Comm child = own.get(thread).dup()) {
              assertThat(child.allreduce(thread + round, Op.SUM))
                  .isEqualTo((thread + round) * comm.size());
            }
          }
        });
    own.forEach(Comm::close);
  }

  @Check
  static void threadsMakePartitionsReady(Comm comm) throws Exception {
    int[] in = new int[4];
    PartitionedSend send = comm.psendInit(Buf.of(new int[] {1, 2, 3, 4}), 4, next(comm), 0);
    Plan receive = comm.precvInit(Buf.of(in), 1, previous(comm), 0);
    Plan.startAll(send, receive);
    onThreads(
        5,
        thread -> {
          if (thread == 0) {
            Request.awaitAll(send, receive);
          } else {
            send.ready(thread - 1);
          }
        });
    assertThat(in).containsExactly(1, 2, 3, 4);
  }
}
