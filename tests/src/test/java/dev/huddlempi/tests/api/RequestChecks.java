package dev.huddlempi.tests.api;

import static dev.huddlempi.tests.api.Expect.LARGE_INTS;
import static dev.huddlempi.tests.api.Expect.assertFails;
import static dev.huddlempi.tests.api.Expect.ints;
import static dev.huddlempi.tests.api.Expect.next;
import static dev.huddlempi.tests.api.Expect.one;
import static dev.huddlempi.tests.api.Expect.previous;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.huddlempi.Buf;
import dev.huddlempi.Comm;
import dev.huddlempi.ErrorClass;
import dev.huddlempi.Mpi;
import dev.huddlempi.MpiException;
import dev.huddlempi.Op;
import dev.huddlempi.Plan;
import dev.huddlempi.Request;
import dev.huddlempi.Status;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Waiting, testing, cancelling and freeing. */
final class RequestChecks {
  private RequestChecks() {}

  @Check
  static void waitsAndTestsCompleteOnlyWhatHasFinished(Comm comm) {
    int self = comm.rank();
    int[] room = new int[5];
    Request[] requests = new Request[room.length];
    Arrays.setAll(requests, tag -> comm.irecv(Buf.of(room).slice(tag, 1), self, tag));
    assertThat(Request.testAny(requests)).isEmpty();
    assertThat(Request.testSome(requests)).isEmpty();

    comm.ssend(one(13), self, 3);
    assertThat(Request.testAll(requests)).isEmpty();
    assertThat(requests[3].peek().orElseThrow().tag()).isEqualTo(3);
    assertThat(Request.awaitAny(requests).orElseThrow().index()).isEqualTo(3);

    comm.send(one(10), self, 0);
    comm.send(one(14), self, 4);
    comm.sendrecv(Buf.EMPTY, self, 9, Buf.EMPTY, self, 9);
    assertThat(Request.awaitSome(requests).stream().map(done -> done.status().tag()))
        .containsExactly(0, 4);

    comm.send(one(11), self, 1);
    assertThat(Request.testAny(requests).orElseThrow().index()).isEqualTo(1);
    comm.send(one(12), self, 2);
    assertThat(Request.testAll(requests).orElseThrow().stream().map(Status::tag))
        .containsExactly(Mpi.ANY_TAG, Mpi.ANY_TAG, 2, Mpi.ANY_TAG, Mpi.ANY_TAG);
    assertThat(room).containsExactly(10, 11, 12, 13, 14);

    assertThat(Request.awaitAny(requests)).isEmpty();
    assertThat(Request.awaitSome(requests)).isEmpty();
    assertThat(Request.awaitAll()).isEmpty();
  }

  @Check
  static void oneFailureAmongManyLosesNoOtherRequest(Comm comm) {
    int[] room = new int[1];
    Request tooSmall = comm.irecv(Buf.EMPTY, previous(comm), 1);
    Request fine = comm.irecv(Buf.of(room), previous(comm), 2);
    comm.send(one(1), next(comm), 1);
    comm.send(one(2), next(comm), 2);
    assertFails(ErrorClass.TRUNCATE, () -> Request.awaitAll(tooSmall, fine), "(tag 1)");
    assertThat(fine.isActive()).isFalse();
    assertThat(room).containsExactly(2);
  }

  @Check
  static void awaitSomeReportsWhatSucceededBeforeWhatFailed(Comm comm) {
    int self = comm.rank();
    for (Supplier<Request> failing :
        List.<Supplier<Request>>of(
            () -> comm.isendrecv(one(1), self, 2, Buf.EMPTY, self, 2),
            () -> {
              comm.send(one(1), self, 2);
              return comm.irecv(Buf.EMPTY, self, 2);
            },
            () -> {
              comm.send(one(1), self, 2);
              return comm.objects().irecv(self, 2);
            })) {
      Request[] requests = {comm.isend(Buf.EMPTY, Mpi.PROC_NULL, 1), failing.get()};
      comm.sendrecv(Buf.EMPTY, self, 9, Buf.EMPTY, self, 9);
      assertThat(Request.awaitSome(requests).stream().map(Request.Completion::index))
          .containsExactly(0);
      assertThatThrownBy(() -> Request.awaitSome(requests)).isInstanceOf(MpiException.class);
      assertThat(Request.awaitSome(requests)).isEmpty();
    }
  }

  @Check
  static void aCancelledReceiveTakesNoMessage(Comm comm) {
    int[] room = {-1};
    Plan plan = comm.recvInit(Buf.of(room), previous(comm), 1);
    for (Request receive : List.of(comm.irecv(Buf.of(room), Mpi.ANY_SOURCE, 1), plan.start())) {
      receive.cancel();
      assertThat(receive.await().isCancelled()).isTrue();
    }
    comm.barrier();
    comm.send(one(5), next(comm), 1);
    comm.probe(previous(comm), 1);
    assertThat(room).containsExactly(-1);
    plan.start().cancel();
    assertThat(plan.await().isCancelled()).as("matched before the cancel").isFalse();
    assertThat(room).containsExactly(5);
  }

  @Check
  static void aSendThatWaitsForItsReceiveCanBeCancelled(Comm comm) {
    for (Request send :
        List.of(
            comm.issend(one(1), next(comm), 1),
            comm.isend(Buf.of(new int[LARGE_INTS]), next(comm), 1),
            comm.ssendInit(Buf.EMPTY, next(comm), 1).start())) {
      send.cancel();
      assertThat(send.await().isCancelled()).isTrue();
    }
    comm.barrier();
    assertThat(comm.iprobe(Mpi.ANY_SOURCE, Mpi.ANY_TAG)).isEmpty();
  }

  @Check
  static void aSendIsEitherCancelledOrReceived(Comm comm) {
    int messages = 200;
    Request[] sends = new Request[messages];
    Buf data = Buf.of(new byte[200_000]);
    Arrays.setAll(sends, tag -> comm.isend(data.slice(0, 1000L * tag), next(comm), tag));
    Request racing = comm.irecv(Buf.of(new byte[200_000]), previous(comm), messages - 1);
    Stream.of(sends).forEach(Request::cancel);
    boolean[] cancelled = new boolean[messages];
    for (int tag = 0; tag < messages; tag++) {
      cancelled[tag] = sends[tag].await().isCancelled();
    }
    comm.sendrecvReplace(Buf.of(cancelled), next(comm), messages, previous(comm), messages);
    racing.cancel();
    assertThat(racing.await().isCancelled()).isEqualTo(cancelled[messages - 1]);
    for (int tag = 0; tag < messages - 1; tag++) {
      if (!cancelled[tag]) {
        assertThat(comm.recv(data, previous(comm), Mpi.ANY_TAG).tag()).isEqualTo(tag);
      }
    }
    assertThat(comm.iprobe(Mpi.ANY_SOURCE, Mpi.ANY_TAG)).isEmpty();
  }

  @Check
  static void operationsOutliveTheirHandlesAndTheirCommunicator(Comm comm) {
    Comm brief = comm.dup();
    int[] large = new int[LARGE_INTS];
    int[] small = new int[2];
    brief.isend(Buf.of(ints(LARGE_INTS, i -> i)), next(comm), 1).close();
    Request receive = brief.irecv(Buf.of(large), previous(comm), 1);
    Plan[] plans = {
      brief.sendInit(one(4), next(comm), 2),
      brief.recvInit(Buf.of(small).slice(0, 1), previous(comm), 2),
      brief.persistent().allreduce(one(1), Buf.of(small).from(1), Op.SUM)
    };
    brief.close();
    Plan.startAll(plans);
    Request.awaitAll(plans);
    receive.await();
    assertThat(large).isEqualTo(ints(LARGE_INTS, i -> i));
    assertThat(small).containsExactly(4, comm.size());
  }

  @Check
  static void misusedRequestsAreRefused(Comm comm) {
    Plan plan = comm.persistent().barrier();
    assertThat(plan.test()).as("never started").isPresent();
    plan.start();
    assertFails(ErrorClass.REQUEST, plan::start, "still active");
    assertFails(ErrorClass.REQUEST, plan::cancel, "cannot cancel a collective");
    plan.await();
    plan.close();
    assertFails(ErrorClass.REQUEST, plan::start, "has been freed");
  }
}
