package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.LARGE_INTS;
import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static dev.huddlempi.tests.api.Expect.receiveInt;
import static org.assertj.core.api.Assertions.assertThat;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.Datatype;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Message;
import dev.huddlempi.Mpi;
import dev.huddlempi.PartitionedReceive;
import dev.huddlempi.PartitionedSend;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.Status;
import java.util.Arrays;
import java.util.List;

/** Sends, receives and probes. */
final class MessageChecks {
  private MessageChecks() {}

  @Check
  static void aStatusCountsItemsAndElements(Comm comm) {
    int[] room = {-1, -1, -1, -1, -1, -1, -1};
    Status status =
        comm.sendrecv(
            Buf.of(new int[] {1, 2, 3, 4, 5}),
            next(comm),
            Integer.MAX_VALUE,
            Buf.of(room),
            Mpi.ANY_SOURCE,
            Mpi.ANY_TAG);
    assertThat(room).containsExactly(1, 2, 3, 4, 5, -1, -1);
    assertThat(status.source()).isEqualTo(previous(comm));
    assertThat(status.tag()).isEqualTo(Integer.MAX_VALUE);
    assertThat(status.count(Datatype.INT)).isEqualTo(5);
    assertThat(status.count(Datatype.INT.contiguous(2))).isEqualTo(-1);
    assertThat(status.elements(Datatype.INT.contiguous(2))).isEqualTo(5);
    assertThat(status.elements(Datatype.LONG)).isEqualTo(-1);
    assertThat(status.isCancelled()).isFalse();
  }

  @Check
  static void procNullCompletesAtOnceAndLeavesTheBuffer(Comm comm) {
    int nobody = Mpi.PROC_NULL;
    int[] data = {7};
    Buf buf = Buf.of(data);
    comm.send(buf, nobody, 1);
    comm.ssend(buf, nobody, 1);
    comm.bsend(buf, nobody, 1);
    assertThat(comm.issend(buf, nobody, 1).test()).isPresent();
    assertThat(comm.ssendInit(buf, nobody, 1).start().test()).isPresent();
    for (Status status :
        List.of(
            comm.recv(buf, nobody, 1),
            comm.irecv(buf, nobody, 1).test().orElseThrow(),
            comm.recvInit(buf, nobody, 1).start().await(),
            comm.sendrecv(buf, nobody, 1, buf, nobody, 1),
            comm.sendrecvReplace(buf, nobody, 1, nobody, 1),
            comm.probe(nobody, 1),
            comm.iprobe(nobody, 1).orElseThrow(),
            comm.mprobe(nobody, 1).recv(buf),
            comm.precvInit(buf, 1, nobody, 1).start().await())) {
      assertThat(status.source()).isEqualTo(nobody);
      assertThat(status.tag()).isEqualTo(Mpi.ANY_TAG);
      assertThat(status.bytes()).isZero();
    }
    assertThat(data).containsExactly(7);
  }

  @Check
  static void sendrecvShiftsDataInEachForm(Comm comm) {
    int to = next(comm);
    int from = previous(comm);
    for (int length : new int[] {0, 1, 30_000, LARGE_INTS}) {
      int[] mine = ints(length, i -> i + comm.rank());
      int[] theirs = ints(length, i -> i + from);
      int[] room = new int[length];
      Status status = comm.isendrecv(Buf.of(mine), to, 1, Buf.of(room), from, 1).await();
      assertThat(status.count(Datatype.INT)).isEqualTo(length);
      assertThat(room).isEqualTo(theirs);
      comm.isendrecvReplace(Buf.of(room), from, 2, to, 2).await();
      assertThat(room).isEqualTo(mine);
      assertThat(comm.sendrecvReplace(Buf.of(room), to, 3, from, 3).source()).isEqualTo(from);
      assertThat(room).isEqualTo(theirs);
    }
  }

  @Check
  static void aSynchronousSendWaitsForItsReceive(Comm comm) {
    Request send = comm.issend(Buf.EMPTY, next(comm), 1);
    comm.probe(previous(comm), 1);
    comm.barrier();
    assertThat(send.test()).isEmpty();
    comm.barrier();
    comm.recv(Buf.EMPTY, previous(comm), 1);
    send.await();
  }

  @Check
  static void aBufferedSendCopiesItsDataAndKeepsToTheAttachedSize(Comm comm) {
    int[] data = ints(LARGE_INTS, i -> i);
    Buf buf = Buf.of(data);
    assertFails(ErrorClass.BUFFER, () -> comm.bsend(buf, next(comm), 1), "there is none");
    assertFails(ErrorClass.BUFFER, Mpi::detachBuffer, "no buffer attached");
    Mpi.attachBuffer(buf.bytes() + 10);
    assertFails(ErrorClass.BUFFER, () -> Mpi.attachBuffer(1), "attached already");
    comm.bsend(buf, next(comm), 1);
    Arrays.fill(data, -1);
    assertFails(ErrorClass.BUFFER, () -> comm.bsend(buf, next(comm), 1), "has 10 of 1200010 free");
    comm.barrier();
    comm.recv(buf, previous(comm), 1);
    assertThat(data).isEqualTo(ints(LARGE_INTS, i -> i));
    comm.barrier();
    assertThat(comm.ibsend(buf, next(comm), 2).test()).as("the room is free again").isPresent();
    comm.recv(buf, previous(comm), 2);
    assertThat(Mpi.detachBuffer()).isEqualTo(buf.bytes() + 10);
  }

  @Check
  static void aMatchedProbeHidesItsMessageFromOtherReceives(Comm comm) {
    assertThat(comm.improbe(Mpi.ANY_SOURCE, 2)).isEmpty();
    Request first = comm.isend(Buf.of(ints(LARGE_INTS, i -> i)), next(comm), 1);
    comm.send(one(2), next(comm), 1);
    Message message = comm.mprobe(Mpi.ANY_SOURCE, Mpi.ANY_TAG);
    assertThat(receiveInt(comm, Mpi.ANY_SOURCE, 1)).isEqualTo(2);
    assertThat(comm.iprobe(Mpi.ANY_SOURCE, Mpi.ANY_TAG)).isEmpty();
    int[] room = new int[(int) message.status().count(Datatype.INT)];
    Request.awaitAll(message.irecv(Buf.of(room)), first);
    assertThat(room).isEqualTo(ints(LARGE_INTS, i -> i));
    assertFails(ErrorClass.REQUEST, () -> message.recv(Buf.of(room)), "received already");
  }

  @Check
  static void aTruncatedMessageFillsItsRoomAndSparesTheNext(Comm comm) {
    for (int length : new int[] {3, LARGE_INTS}) {
      Request send = comm.isend(Buf.of(ints(length, i -> i + 1)), next(comm), 7);
      comm.send(one(9), next(comm), 7);
      int[] room = new int[3];
      assertFails(
          ErrorClass.TRUNCATE,
          () -> comm.recv(Buf.of(room).slice(0, 2), previous(comm), 7),
          "recv at MessageChecks.java:",
          "has room for 2 ints, but rank " + previous(comm) + " sent " + length + " (tag 7).");
      assertThat(room).containsExactly(1, 2, 0);
      assertThat(receiveInt(comm, previous(comm), 7)).isEqualTo(9);
      send.await();
    }
  }

  @Check
  static void partitionsArriveOneByOneInEachRound(Comm comm) {
    for (int part : new int[] {2, 50_000}) {
      int[] out = new int[6 * part];
      int[] in = new int[6 * part];
      try (PartitionedSend send = comm.psendInit(Buf.of(out), 6, next(comm), 1);
          PartitionedReceive receive = comm.precvInit(Buf.of(in), 3, previous(comm), 1)) {
        for (int round = 1; round <= 2; round++) {
          int base = 10 * round;
          Plan.startAll(receive, send);
          Arrays.setAll(out, i -> base + i + comm.rank());
          send.ready(5, 4, 0);
          while (!receive.hasArrived(2)) {
            Thread.yield();
          }
          assertThat(in[4 * part]).isEqualTo(base + 4 * part + previous(comm));
          assertThat(receive.hasArrived(0)).isFalse();
          assertThat(send.test()).isEmpty();
          assertThat(comm.iprobe(Mpi.ANY_SOURCE, Mpi.ANY_TAG)).isEmpty();
          comm.barrier();
          send.ready(1, 2, 3);
          assertThat(receive.await().count(Datatype.INT)).isEqualTo(in.length);
          send.await();
          assertThat(in).isEqualTo(ints(in.length, i -> base + i + previous(comm)));
        }
      }
    }
  }

  @Check
  static void partitionedTransfersPairUpInTheOrderTheyWerePlanned(Comm comm) {
    int[] in = new int[2];
    PartitionedSend first = comm.psendInit(one(1), 1, next(comm), 0);
    PartitionedSend second = comm.psendInit(one(2), 1, next(comm), 0);
    Plan intoFirst = comm.precvInit(Buf.of(in).slice(0, 1), 1, previous(comm), 0);
    Plan intoSecond = comm.precvInit(Buf.of(in).from(1), 1, previous(comm), 0);
    assertFails(ErrorClass.REQUEST, () -> first.ready(0), "before the send has been started");
    Plan.startAll(second, first, intoFirst, intoSecond);
    second.ready(0);
    first.ready(0);
    assertFails(ErrorClass.ARG, () -> first.ready(0), "ready already");
    assertFails(ErrorClass.ARG, () -> first.ready(1), "partition 1; the valid range is 0 to 0");
    Request.awaitAll(first, second, intoFirst, intoSecond);
    assertThat(in).containsExactly(1, 2);
    assertFails(ErrorClass.COUNT, () -> comm.psendInit(Buf.of(in), 3, 0, 0), "2 ints into 3");
    assertFails(ErrorClass.ARG, () -> comm.precvInit(Buf.of(in), 1, Mpi.ANY_SOURCE, 0), "wildcard");
  }
}
