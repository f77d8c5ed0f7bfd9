package programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.IntBuffer;
import java.util.List;
import mpi.Count;
import mpi.Datatype;
import mpi.MPI;
import mpi.MPIException;
import mpi.Message;
import mpi.Prequest;
import mpi.Request;
import mpi.Status;

/** Sends in every mode and form, receives and probes. */
final class Messages extends Chapter {
  Messages() throws MPIException {}

  @Override
  void check() throws MPIException {
    everyModeAndFormDelivers();
    synchronousSendsWaitForTheirReceive();
    everyRankMaySendFirst();
    oneArrayMayBeSentAndReceivedInto();
    nobodyAnswersAtOnce();
    probesFindMessages();
    statusCountsItemsAndElements();
    badArgumentsAreThrownWithTheirClass();
  }

  private interface Send {
    void to(IntBuffer out, int tag) throws MPIException;
  }

  private void everyModeAndFormDelivers() throws MPIException {
    byte[] room = new byte[8 + MPI.BSEND_OVERHEAD];
    MPI.attachBuffer(room);
    List<Send> sends =
        List.of(
            (out, tag) -> world.send(out, 2, INT, right, tag),
            (out, tag) -> world.bSend(out, 2, INT, right, tag),
            (out, tag) -> world.sSend(out, 2, INT, right, tag),
            (out, tag) -> world.rSend(out, 2, INT, right, tag),
            (out, tag) -> world.iSend(out, 2, INT, right, tag).waitFor(),
            (out, tag) -> world.ibSend(out, 2, INT, right, tag).waitFor(),
            (out, tag) -> world.isSend(out, 2, INT, right, tag).waitFor(),
            (out, tag) -> world.irSend(out, 2, INT, right, tag).waitFor(),
            (out, tag) -> once(world.sendInit(out, 2, INT, right, tag)),
            (out, tag) -> once(world.bSendInit(out, 2, INT, right, tag)),
            (out, tag) -> once(world.sSendInit(out, 2, INT, right, tag)),
            (out, tag) -> once(world.rSendInit(out, 2, INT, right, tag)));
    for (int tag = 0; tag < sends.size(); tag++) {
      IntBuffer in = direct(blank(3));
      Request receive = world.iRecv(in, 3, INT, MPI.ANY_SOURCE, MPI.ANY_TAG);
      world.barrier();
      sends.get(tag).to(direct(rank, tag), tag);
      assertStatus(receive.waitStatus(), left, tag, 2);
      assertThat(contents(in)).containsExactly(left, tag, UNTOUCHED);
    }
    assertError(MPI.ERR_BUFFER, () -> world.bSend(new int[1024], 1024, INT, right, 0));
    assertError(MPI.ERR_BUFFER, () -> world.ibSend(direct(blank(1024)), 1024, INT, right, 0));
    assertError(MPI.ERR_BUFFER, world.bSendInit(direct(blank(1024)), 1024, INT, right, 0)::start);
    assertThat(MPI.detachBuffer()).isSameAs(room);
  }

  private static void once(Prequest request) throws MPIException {
    request.start();
    request.waitFor();
    request.free();
  }

  private void synchronousSendsWaitForTheirReceive() throws MPIException {
    Prequest planned = world.sSendInit(direct(1), 1, INT, rank, 0);
    planned.start();
    for (Request send : List.of(planned, world.isSend(direct(1), 1, INT, rank, 0))) {
      assertThat(send.test()).isFalse();
      world.recv(new int[1], 1, INT, rank, 0);
      send.waitFor();
    }
  }

  private void everyRankMaySendFirst() throws MPIException {
    world.send(table(1024, i -> rank + i), 1024, INT, right, 5);
    int[] in = blank(1025);
    assertStatus(world.recv(in, 1025, INT, left, -1), left, 5, 1024);
    assertThat(in).isEqualTo(table(1025, i -> i < 1024 ? left + i : UNTOUCHED));
  }

  private void oneArrayMayBeSentAndReceivedInto() throws MPIException {
    int[] data = table(100_001, i -> rank + i);
    assertStatus(
        world.sendRecv(data, data.length, INT, right, 1, data, data.length, INT, left, 1),
        left,
        1,
        data.length);
    assertThat(data).isEqualTo(table(data.length, i -> left + i));
    assertStatus(
        world.sendRecvReplace(data, data.length, INT, left, 2, right, MPI.ANY_TAG),
        right,
        2,
        data.length);
    assertThat(data).isEqualTo(table(data.length, i -> rank + i));
  }

  private void nobodyAnswersAtOnce() throws MPIException {
    world.send(null, 1, INT, MPI.PROC_NULL, 0);
    assertStatus(world.recv(null, 1, INT, MPI.PROC_NULL, 0), -2, -1, 0);
    assertStatus(world.iRecv(null, 1, INT, MPI.PROC_NULL, 0).waitStatus(), -2, -1, 0);
    Message message = new Message();
    message.mProbe(MPI.PROC_NULL, 0, world);
    assertThat(message.isNoProc()).isTrue();
    assertStatus(message.mRecv(new int[1], 1, INT), -2, -1, 0);
  }

  private void probesFindMessages() throws MPIException {
    Message message = new Message();
    assertThat(world.iProbe(left, 99)).isNull();
    assertThat(message.imProbe(left, 99, world)).isNull();
    assertThat(message.isNull()).isTrue();
    world.send(new int[] {rank, 1}, 2, INT, right, 7);
    world.send(new int[] {rank}, 1, INT, right, 8);
    assertStatus(world.probe(MPI.ANY_SOURCE, 8), left, 8, 1);
    assertStatus(world.iProbe(left, MPI.ANY_TAG), left, 7, 2);
    assertStatus(message.mProbe(left, MPI.ANY_TAG, world), left, 7, 2);
    assertThat(message.isNull() || message.isNoProc()).isFalse();
    IntBuffer in = direct(blank(2));
    assertStatus(message.mRecv(in, 2, INT), left, 7, 2);
    assertStatus(message.imProbe(left, MPI.ANY_TAG, world), left, 8, 1);
    assertStatus(message.imRecv(MPI.slice(in, 1), 1, INT).waitStatus(), left, 8, 1);
    assertThat(contents(in)).containsExactly(left, left);
    assertThat(message.isNull()).isTrue();
    assertError(MPI.ERR_REQUEST, () -> message.mRecv(in, 2, INT));
  }

  private void statusCountsItemsAndElements() throws MPIException {
    Datatype pair = committed(Datatype.createContiguous(2, INT));
    Status status =
        world.sendRecv(new byte[12], 12, MPI.BYTE, right, 0, new int[4], 2, pair, left, 0);
    assertThat(status.getCount(pair)).isEqualTo(MPI.UNDEFINED);
    assertThat(status.getElements(pair)).isEqualTo(3);
    assertThat(status.getElements(MPI.LONG)).isEqualTo(MPI.UNDEFINED);
    assertThat(status.getIndex()).isZero();
    status.setElements(pair, 6);
    assertThat(status.getCount(pair)).isEqualTo(3);
    status.setElementsX(INT, new Count(1L << 33));
    assertThat(status.getElementsX(INT).getCount()).isEqualTo(1L << 33);
    assertThat(status.getCount(INT)).isEqualTo(MPI.UNDEFINED);
    assertThat(status.isCancelled()).isFalse();
    status.setCancelled(true);
    assertThat(status.isCancelled()).isTrue();
  }

  private void badArgumentsAreThrownWithTheirClass() throws MPIException {
    int[] word = {0};
    assertThatThrownBy(() -> world.send(word, 1, INT, size, 0))
        .hasMessageStartingWith("MPI_ERR_RANK: rank " + rank + ": send at Messages.java:");
    assertError(MPI.ERR_TAG, () -> world.send(word, 1, INT, 0, MPI.ANY_TAG));
    assertError(MPI.ERR_TAG, () -> world.recv(word, 1, INT, 0, -2));
    assertError(MPI.ERR_COUNT, () -> world.send(word, -5, INT, 0, 0), "-5");
    assertError(MPI.ERR_TYPE, () -> world.send(word, 1, MPI.DATATYPE_NULL, 0, 0));
    world.send(new int[2], 2, INT, right, 0);
    assertError(MPI.ERR_TRUNCATE, () -> world.recv(word, 1, INT, left, 0));
    world.callErrhandler(MPI.ERR_OTHER);
  }
}
