package programs;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.IntBuffer;
import java.util.List;
import mpi.MPI;
import mpi.MPIException;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Waiting and testing. Each rank sends to itself, so that it decides what is ready. */
final class Requests extends Chapter {
  Requests() throws MPIException {}

  @Override
  void check() throws MPIException {
    nullAndInactiveRequestsAreDone();
    onlyWhatIsReadyCompletes();
    persistentRequestsLastUntilFreed();
    receivesCanBeCancelledAndSendsFreed();
    failedRequestsCompleteToo();
  }

  private void nullAndInactiveRequestsAreDone() throws MPIException {
    Request[] idle = {MPI.REQUEST_NULL, world.recvInit(direct(0), 1, INT, rank, 0)};
    for (Request request : idle) {
      assertStatus(request.waitStatus(), -1, -1, 0);
      assertStatus(request.testStatus(), -1, -1, 0);
      assertStatus(request.getStatus(), -1, -1, 0);
    }
    assertThat(
            List.of(
                Request.waitAny(idle),
                Request.testAny(idle),
                Request.waitAnyStatus(idle).getIndex(),
                Request.testAnyStatus(idle).getIndex()))
        .containsOnly(MPI.UNDEFINED);
    assertThat(
            new Object[] {
              Request.waitSome(idle),
              Request.testSome(idle),
              Request.waitSomeStatus(idle),
              Request.testSomeStatus(idle)
            })
        .containsOnlyNulls();
    assertStatus(Request.testAllStatus(idle)[1], -1, -1, 0);
    assertThat(Request.testAll(idle)).isTrue();
    assertError(MPI.ERR_REQUEST, MPI.REQUEST_NULL::cancel);
  }

  private void onlyWhatIsReadyCompletes() throws MPIException {
    Request[] requests = new Request[11];
    for (int tag = 0; tag < requests.length; tag++) {
      requests[tag] = tag == 0 ? MPI.REQUEST_NULL : receive(tag);
    }
    assertThat(
            new Object[] {
              requests[1].testStatus(),
              requests[1].getStatus(),
              Request.testAnyStatus(requests),
              Request.testAllStatus(requests)
            })
        .containsOnlyNulls();
    assertThat(Request.testAny(requests)).isEqualTo(MPI.UNDEFINED);
    assertThat(Request.testSome(requests)).isEmpty();
    assertThat(Request.testSomeStatus(requests)).isEmpty();
    arrive(3);
    assertStatus(requests[3].getStatus(), rank, 3, 1);
    assertThat(Request.testAll(requests)).isFalse();
    assertThat(requests[3].isNull()).isFalse();
    assertThat(Request.waitAny(requests)).isEqualTo(3);
    assertThat(requests[3].isNull()).isTrue();
    arrive(5);
    Status any = Request.testAnyStatus(requests);
    assertStatus(any, rank, 5, 1);
    assertThat(any.getIndex()).isEqualTo(5);
    arrive(2, 7);
    assertThat(Request.waitSome(requests)).containsExactly(2, 7);
    arrive(4, 6);
    assertThat(Request.testSomeStatus(requests))
        .allMatch(status -> status.getIndex() == status.getTag())
        .hasSize(2);
    arrive(8);
    assertThat(requests[8].test()).isTrue();
    arrive(1, 9, 10);
    assertThat(Request.testAllStatus(requests))
        .extracting(Status::getTag)
        .containsExactly(-1, 1, -1, -1, -1, -1, -1, -1, -1, 9, 10);
    assertThat(requests).allMatch(Request::isNull);
  }

  private void persistentRequestsLastUntilFreed() throws MPIException {
    IntBuffer out = direct(0);
    IntBuffer in = direct(0);
    Prequest[] both = {
      world.sendInit(out, 1, INT, right, 4), world.recvInit(in, 1, INT, left, MPI.ANY_TAG)
    };
    for (int round = 0; round < 3; round++) {
      out.put(0, rank + round);
      Prequest.startAll(both);
      assertError(MPI.ERR_REQUEST, both[1]::start);
      assertStatus(Request.waitAllStatus(both)[1], left, 4, 1);
      assertThat(in.get(0)).isEqualTo(left + round);
      assertThat(both).noneMatch(Request::isNull);
    }
    both[0].free();
    assertThat(both[0].isNull()).isTrue();
    assertError(MPI.ERR_REQUEST, both[0]::start);
  }

  private void receivesCanBeCancelledAndSendsFreed() throws MPIException {
    Request never = receive(50);
    never.cancel();
    assertThat(never.waitStatus().isCancelled()).isTrue();
    Request send = world.isSend(direct(1), 1, INT, rank, 50);
    send.free();
    assertThat(send.isNull()).isTrue();
    assertStatus(receive(50).waitStatus(), rank, 50, 1);
  }

  private void failedRequestsCompleteToo() throws MPIException {
    Request[] all = {tooSmall(), receive(1)};
    arrive(1);
    assertError(MPI.ERR_IN_STATUS, () -> Request.waitAll(all), "has room for 0 ints");
    Request[] any = {tooSmall()};
    assertError(MPI.ERR_TRUNCATE, () -> Request.waitAny(any));
    Request[] some = {tooSmall()};
    assertError(MPI.ERR_IN_STATUS, () -> Request.waitSome(some));
    Request one = tooSmall();
    assertError(MPI.ERR_TRUNCATE, one::waitFor);
    assertThat(List.of(all[0], all[1], any[0], some[0], one)).allMatch(Request::isNull);
  }

  private Request tooSmall() throws MPIException {
    arrive(60);
    return world.iRecv(null, 0, INT, rank, 60);
  }

  private Request receive(int tag) throws MPIException {
    return world.iRecv(direct(0), 1, INT, rank, tag);
  }

  /** Messages keep their order, so all have come once the last, empty one has. */
  private void arrive(int... tags) throws MPIException {
    for (int tag : tags) {
      world.send(new int[1], 1, INT, rank, tag);
    }
    world.sendRecv(null, 0, INT, rank, 99, null, 0, INT, rank, 99);
  }
}
