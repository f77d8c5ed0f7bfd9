package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static programs.Ring.LEFT;
import static programs.Ring.RANK;
import static programs.Ring.RIGHT;
import static programs.Ring.WORLD;
import static programs.Ring.array;
import static programs.Ring.ints;
import static programs.Ring.refuses;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntConsumer;
import mpi.Datatype;
import mpi.MPI;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

final class RequestChecks {
  private RequestChecks() {}

  static void run() {
    nullRequests();
    for (Datatype type : List.of(MPI.INT, MPI.OBJECT)) {
      anySomeAndAll(type);
      persistent(type);
      cancel(type);
    }
    allCompleteThoughOneFails();
  }

  private static void nullRequests() {
    Request[] none = {null, MPI.REQUEST_NULL};
    assertThat(MPI.REQUEST_NULL.Is_null()).isTrue();
    assertThat(List.of(MPI.REQUEST_NULL.Wait(), MPI.REQUEST_NULL.Test()))
        .containsOnly(MPI.EMPTY_STATUS);
    Status empty = MPI.EMPTY_STATUS;
    assertThat(ints(empty.source, empty.tag, empty.Get_count(MPI.INT))).containsExactly(-2, -2, 0);
    assertThat(Request.Waitall(none)).containsExactly(null, empty);
    assertThat(Request.Testall(none)).containsExactly(null, empty);
    assertThat(Request.Testany(none)).isNull();
    assertThat(Request.Waitany(none).index).isEqualTo(MPI.UNDEFINED);
    assertThat(Request.Testsome(none)).isEmpty();
    assertThat(Request.Waitsome(none)).isEmpty();
  }

  /** Messages to this rank itself, so that it decides what has arrived. */
  private static void anySomeAndAll(Datatype type) {
    Object in = array(type, new int[8]);
    Request[] requests = new Request[8];
    requests[1] = MPI.REQUEST_NULL;
    for (int tag = 2; tag < 8; tag++) {
      requests[tag] = WORLD.Irecv(in, tag, 1, type, RANK, tag);
    }
    IntConsumer arrive =
        tag -> {
          WORLD.Send(array(type, tag), 0, 1, type, RANK, tag);
          // Once a later message is through, so is that one.
          WORLD.Sendrecv_replace(ints(), 0, 0, MPI.INT, RANK, 0, RANK, 0);
        };
    assertThat(requests[2].Test()).isNull();
    assertThat(Request.Testany(requests)).isNull();
    assertThat(Request.Testsome(requests)).isEmpty();

    arrive.accept(5);
    assertThat(Request.Testall(requests)).isNull();
    assertThat(requests[5].Is_null()).isFalse();
    assertThat(Request.Waitany(requests).index).isEqualTo(5);
    assertThat(requests[5].Is_null()).isTrue();
    arrive.accept(2);
    assertThat(Request.Testany(requests).index).isEqualTo(2);
    arrive.accept(7);
    arrive.accept(3);
    assertThat(Request.Waitsome(requests)).extracting(status -> status.index).containsExactly(3, 7);
    arrive.accept(4);
    assertThat(Request.Testsome(requests)).extracting(status -> status.tag).containsExactly(4);
    arrive.accept(6);
    assertThat(Request.Testall(requests)[6].Get_count(type)).isEqualTo(1);
    assertThat(in).isEqualTo(array(type, 0, 0, 2, 3, 4, 5, 6, 7));

    Request[] send = {null, WORLD.Issend(in, 0, 1, type, RANK, 8)};
    assertThat(send[1].Test()).isNull();
    WORLD.Recv(in, 1, 1, type, RANK, 8);
    assertThat(Request.Waitany(send).index).isEqualTo(1);
    assertThat(MPI.EMPTY_STATUS.index).isEqualTo(-1);
  }

  private static void persistent(Datatype type) {
    MPI.Buffer_attach(ByteBuffer.allocate(0));
    Object out = array(type, 0);
    Object in = array(type, 0);
    Prequest receive = WORLD.Recv_init(in, 0, 1, type, LEFT, 9);
    assertThat(receive.Is_null()).isFalse();
    int round = 0;
    for (Prequest send :
        List.of(
            WORLD.Send_init(out, 0, 1, type, RIGHT, 9), WORLD.Ssend_init(out, 0, 1, type, RIGHT, 9),
            WORLD.Bsend_init(out, 0, 1, type, RIGHT, 9),
                WORLD.Rsend_init(out, 0, 1, type, RIGHT, 9))) {
      for (int again = 0; again < 2; again++, round++) {
        System.arraycopy(array(type, RANK + round), 0, out, 0, 1);
        Prequest.Startall(new Prequest[] {receive, send});
        assertThat(receive.Is_null()).isFalse();
        refuses(() -> receive.Start(), "still active");
        assertThat(Request.Waitall(new Request[] {receive})[0].source).isEqualTo(LEFT);
        assertThat(receive.Is_null()).isTrue();
        assertThat(in).isEqualTo(array(type, LEFT + round));
      }
    }
    MPI.Buffer_detach();
  }

  private static void cancel(Datatype type) {
    Object data = array(type, 1);
    for (Request request :
        List.of(
            WORLD.Irecv(data, 0, 1, type, LEFT, 10), WORLD.Issend(data, 0, 1, type, RANK, 11))) {
      request.Cancel();
      assertThat(request.Wait().Test_cancelled()).isTrue();
    }
    assertThat(WORLD.Sendrecv_replace(data, 0, 1, type, RIGHT, 12, LEFT, 12).Test_cancelled())
        .isFalse();
  }

  private static void allCompleteThoughOneFails() {
    String[] in = new String[1];
    Request[] requests = {
      WORLD.Irecv(new int[1], 0, 1, MPI.INT, LEFT, 13), WORLD.Irecv(in, 0, 1, MPI.OBJECT, LEFT, 13)
    };
    WORLD.Send(new int[2], 0, 2, MPI.INT, RIGHT, 13);
    WORLD.Send(new String[] {"kept"}, 0, 1, MPI.OBJECT, RIGHT, 13);
    refuses(() -> Request.Waitall(requests), "Waitall", "room for 1 int");
    assertThat(requests).allMatch(Request::Is_null);
    assertThat(in).containsExactly("kept");
  }
}
